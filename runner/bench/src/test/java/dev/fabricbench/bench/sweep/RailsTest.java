package dev.fabricbench.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.fabric.FakeNode;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.scripted.RequestBuilder;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sweeps as they are planned for made-up GPU nodes. */
class RailsTest {
    private final List<FakeNode> nodes = new ArrayList<>();

    /** Each has a front-end adapter, and two NUMA nodes with two adapters and two GPUs each. */
    @BeforeEach
    void makeNodes(@TempDir Path folder) throws IOException {
        TestLab.assumeLinux();
        for (String name : List.of("a", "b", "c")) {
            FakeNode node = new FakeNode(folder, name)
                    .withFrontEnd("mlx5_an0")
                    .program("bin/ucx_perftest", "")
                    .program("bin/taskset", "");
            nodes.add(node);
            for (int rail = 0; rail < 4; rail++) {
                node.withInfiniBand("mlx5_ib" + rail, "ib" + rail);
                attach(node, "class/infiniband/mlx5_ib" + rail + "/device", rail, "nic");
                String gpu = "bus/pci/drivers/nvidia/0000:0" + rail + ":00.0";
                node.file("sys/" + gpu + "/class", "0x030200");
                // Neighbours are swapped, so that only the PCI switch tells which GPU is nearest.
                attach(node, gpu, rail ^ 1, "gpu");
            }
        }
    }

    @AfterEach
    void closeNodes() {
        nodes.forEach(FakeNode::close);
    }

    @Test
    void eachFabricAdapterIsSweptByItselfFromItsOwnProcessorsAndGpu() {
        Benchmark benchmark = prepare();
        List<ScheduledLaunch> trials = trials(benchmark);

        assertThat(trials).hasSize(4 * 3 * 2);
        assertThat(trials.stream()
                        .filter(scheduled -> scheduled.hosts().contains("b"))
                        .map(scheduled -> scheduled.devices() + " " + String.join(" ", scheduled.binding("b")))
                        .distinct())
                .containsExactly(
                        "[mlx5_ib0] env CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES=1 taskset -c 0-3",
                        "[mlx5_ib1] env CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES=0 taskset -c 0-3",
                        "[mlx5_ib2] env CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES=3 taskset -c 4-7",
                        "[mlx5_ib3] env CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES=2 taskset -c 4-7");
        assertThat(benchmark.commands().get("rdma"))
                .hasSize(2)
                .allMatch(command ->
                        command.matches(".*UCX_NET_DEVICES=mlx5_ib0:1 .* taskset -c 0-3 \\S*ucx_perftest .*"));
        assertThat(benchmark.estimate().orElseThrow()).contains("6 rounds of up to 1 pair on 4 rails");
    }

    @Test
    void aPortThatIsDownIsBlamedAndShiftsNoOtherRail() {
        nodes.get(1).port("mlx5_ib1", "state", "1: DOWN");
        Benchmark benchmark = prepare();

        assertThat(trials(benchmark))
                .hasSize(3 * 6 + 2)
                .allMatch(scheduled -> scheduled.devices().size() == 1);
        assertThat(errors(benchmark))
                .extracting(Finding::code, Finding::hosts, Finding::devices)
                .containsExactly(tuple("rail-missing", List.of("b"), List.of("mlx5_ib1")));
    }

    @Test
    void aNodeWithNoWorkingPortDoesNotSendTheSweepToTcp() {
        IntStream.range(0, 4).forEach(rail -> nodes.get(0).port("mlx5_ib" + rail, "state", "1: DOWN"));
        Benchmark benchmark = prepare();

        assertThat(trials(benchmark))
                .hasSize(4 * 2)
                .allMatch(scheduled -> scheduled.path().name().equals("rdma"));
        assertThat(errors(benchmark))
                .extracting(Finding::code, Finding::hosts)
                .containsExactly(tuple("rail-missing", List.of("a")));
    }

    @Test
    void ofTwoNodesTheOneThatHasLostItsFabricDoesNotGetItsPartnerBlamed(@TempDir Path folder) {
        FakeNode lost =
                new FakeNode(folder, "lost").program("bin/ucx_perftest", "").program("bin/taskset", "");
        IntStream.range(0, 5).forEach(port -> lost.withRoce("mlx5_ib" + port, "ens" + port));
        nodes.subList(1, 3).forEach(FakeNode::close);
        nodes.subList(1, 3).clear();
        nodes.add(lost);

        assertThatThrownBy(this::prepare).hasMessageContaining("InfiniBand on a and Ethernet on lost");
    }

    private static List<Finding> errors(Benchmark benchmark) {
        return benchmark.schedule().start(1, List.of()).conclude().orElseThrow().findings().stream()
                .filter(Finding::isError)
                .toList();
    }

    private Benchmark prepare() {
        StepRequest request = new RequestBuilder(Tools.named("ucx_perftest"), "-t tag_bw -m cuda")
                .onFastestPath()
                .sweeping(Pairing.ALL)
                .build();
        return Benchmark.prepare(request, nodes.stream().map(FakeNode::remote).toList(), new Cancellation());
    }

    private static List<ScheduledLaunch> trials(Benchmark benchmark) {
        return benchmark
                .schedule()
                .rounds(1)
                .flatMap(round -> round.launches().stream())
                .toList();
    }

    /** Moves a device's folder below a PCI switch, and leaves a link as sysfs does. */
    private static void attach(FakeNode node, String device, int pciSwitch, String slot) throws IOException {
        int numa = pciSwitch / 2;
        node.file("sys/" + device + "/numa_node", Integer.toString(numa))
                .file("sys/" + device + "/local_cpulist", numa == 0 ? "0-3" : "4-7");
        Path link = node.root().resolve("sys/" + device);
        Path bridge = Files.createDirectories(node.root().resolve("sys/devices/pci" + numa + "/switch" + pciSwitch));
        Files.createSymbolicLink(link, Files.move(link, bridge.resolve(slot)));
    }
}
