package dev.fabricbench.bench.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.doctor.Doctor;
import dev.fabricbench.bench.doctor.MadeUpCluster;
import dev.fabricbench.bench.fabric.FakeNode;
import dev.fabricbench.bench.fabric.Locality;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other people's captures of real nodes, which are not ours to ship. What a capture lacks, the tree lacks too. */
class PublishedCapturesTest extends TwoFakeNodes {
    private static final Path SAMPLES = Project.ROOT.resolveSibling("shared/samples/machines");
    private static final String H100_RAILS = "mlx5_{0,3,4,5,6,9,10,11}";

    @BeforeEach
    void needSamples() {
        assumeTrue(Files.isDirectory(SAMPLES), "../shared/samples/machines is absent");
        onBoth(node -> MadeUpCluster.equip(node, a));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "h100-roce.ibstat.txt | " + H100_RAILS + " | 400",
                "h100-ib.ibstat.txt | " + H100_RAILS + " | 400",
                "a100-vf.ibstat.txt | mlx5_{1..8} | 200",
                "a100-hyperv.ibstatus.txt | mlx5_{0..7} | 200",
                "h100-ib-bond.sysfs.txt | mlx5_{0,1,4,5,6,7,8,9} | 400"
            })
    void findsTheRailsOfAHealthyNode(String file, String rails, int gigabits) throws IOException {
        lay(file, a, "");
        Capture capture = Doctor.capture(List.of(a.remote()), new Cancellation());

        assertThat(Gallery.hardware(capture).fabricPorts())
                .allMatch(port -> port.rate().equals(Optional.of(gigabits * 1e9 / 8)))
                .extracting(RdmaPort::name)
                .containsExactlyElementsOf(Braces.expand(rails));
        assertThat(Gallery.faults(capture)).noneMatch(fault -> fault.startsWith("error"));
    }

    @Test
    void namesTheTwoPortsThatAreDownAndNothingElse() throws IOException {
        lay("h100-roce.ibstat.txt", a, "");
        lay("h100-roce-two-down.ibstat.txt", b, "");

        assertThat(Gallery.faults(Doctor.capture(List.of(a.remote(), b.remote()), new Cancellation())))
                .filteredOn(fault -> fault.startsWith("error"))
                .containsExactly("error rdma-port-down b mlx5_5, mlx5_11: DOWN");
    }

    @Test
    void tellsOmniPathAndTwoPortsOfQdr() throws IOException {
        lay("opa-qdr.sysfs.txt", a, "hfi1_0");
        lay("opa-qdr.sysfs.txt", b, "mlx4_0");

        assertThat(FakeNode.survey(a, b))
                .flatExtracting(host -> host.hardware().fabricPorts())
                .extracting(RdmaPort::name, RdmaPort::kind, port -> port.rate().orElseThrow() * 8 / 1e9)
                .containsExactly(
                        tuple("hfi1_0", RdmaPort.Kind.OMNI_PATH, 100.0),
                        tuple("mlx4_0:1", RdmaPort.Kind.INFINIBAND, 32.0),
                        tuple("mlx4_0:2", RdmaPort.Kind.INFINIBAND, 32.0));
    }

    /** The guest sees only NUMA nodes. Microsoft's file says which GPU and adapter really share a switch. */
    @Test
    void pairsGpusAndAdaptersOfAnAzureGuestWhateverTheirNames() throws IOException {
        List<String> addresses = Pattern.compile("busid=\"(0[^\"]+)\"")
                .matcher(Files.readString(SAMPLES.resolve("azure-ndv5-topo.xml")))
                .results()
                .map(match -> match.group(1))
                .toList();
        List<String> names = Braces.expand("mlx5_{2,0,3,1,7,5,4,6}");
        for (int pair = 0; pair < names.size(); pair++) {
            String gpu = "sys/devices/" + addresses.get(2 * pair);
            String adapter = "sys/devices/" + addresses.get(2 * pair + 1);
            a.file(gpu + "/class", "0x030200")
                    .file(gpu + "/numa_node", "" + pair / 4)
                    .file(adapter + "/numa_node", "" + pair / 4)
                    .link(
                            "sys/bus/pci/drivers/nvidia/" + addresses.get(2 * pair),
                            a.root().resolve(gpu).toString())
                    .link(
                            "sys/class/infiniband/" + names.get(pair) + "/device",
                            a.root().resolve(adapter).toString())
                    .withInfiniBand(names.get(pair), "ib" + pair);
        }
        ProbedHost host = FakeNode.survey(a, b).get(0);
        Locality locality = Locality.probe(host, new Cancellation());

        assertThat(host.hardware().fabricPorts())
                .hasSize(8)
                .allSatisfy(port -> assertThat(locality.onNearestGpu(port))
                        .endsWith("CUDA_VISIBLE_DEVICES=" + names.indexOf(port.name())));
    }

    /** Writes the files of sysfs from which the capture was printed, for the adapters whose lines hold the text. */
    private static void lay(String file, FakeNode node, String only) throws IOException {
        String adapter = "";
        for (String line : Files.readAllLines(SAMPLES.resolve(file))) {
            String[] parts = line.strip().split(file.contains("sysfs") ? "=" : ":\\s+|'", 2);
            if (file.contains("sysfs")) {
                if (parts.length == 2 && line.contains(only)) {
                    node.file("sys/" + parts[0], parts[1]);
                }
            } else if (parts.length == 2) {
                switch (parts[0].strip().toLowerCase(Locale.ROOT).replace('_', ' ')) {
                    case "ca", "infiniband device" -> adapter = parts[1].replaceFirst("'.*", "");
                    case "ca type" -> node.file("sys/class/infiniband/" + adapter + "/hca_type", parts[1]);
                    case "state" -> node.port(adapter, "state", parts[1].toUpperCase(Locale.ROOT));
                    case "rate" ->
                        node.port(adapter, "rate", parts[1].contains("Gb") ? parts[1] : parts[1] + " Gb/sec");
                    case "link layer" -> node.port(adapter, "link_layer", parts[1]);
                    case "sm lid" -> node.port(adapter, "sm_lid", parts[1]);
                    default -> {}
                }
            }
        }
    }
}
