package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The traps that the lab can set for real. */
class ProofIT extends SharedLab {
    private static final String UCX = "tool: ucx_perftest, args: -t tag_bw -s 1048576 -n 20 -w 1, launches: 1, paths: ";
    private static final String IMB =
            "tool: imb, args: pingpong -msglog 20:20 -iter 10 -zero_size off, launches: 1, paths: ";

    @BeforeAll
    static void startLab() {
        lab = TestLab.start(2);
        // On real nodes too, one network's interfaces can have different names.
        lab.output(
                "node2", "sudo sh -c 'ip link set ib0 down && ip link set ib0 name ibP7s1 && ip link set ibP7s1 up'");
    }

    Path mpirun() {
        return Programs.onPath("mpirun.openmpi");
    }

    String compiler() {
        return Programs.onPath("mpicc.openmpi").toString();
    }

    @Test
    void aRouteThatSendsTheBytesOverAnotherInterfaceRejectsTheRun() throws IOException {
        String route = "sudo ip route %s 10.78.0.2/32 via 10.77.0.2 dev eth0";
        lab.output("node1", route.formatted("add"));
        try {
            run.step(UCX + "[fabric-tcp, tcp]").run().assertExit(10);
        } finally {
            lab.output("node1", route.formatted("delete"));
        }

        assertThat(run.bandwidth("fabric-tcp").proof()).isEqualTo(Proof.CONTRADICTED);
        assertThat(run.bandwidth("tcp").proof()).isEqualTo(Proof.PROVEN);
        assertThat(run.stored().comparisons()).isEmpty();
        assertThat(run.stored().launches())
                .filteredOn(launch -> launch.slot().path().equals("fabric-tcp"))
                .flatExtracting(launch -> launch.evidence().transports())
                .extracting(Transport::toString)
                .containsExactly("tcp/ib0", "tcp/ibP7s1");
    }

    @Test
    void anUnpinnedLibraryIsContradicted() throws IOException {
        run.step(UCX + "[{name: loose, transport: fabric-tcp, environment: {UCX_NET_DEVICES: all}}]")
                .run()
                .assertExit(10);

        assertThat(run.onlyLaunch().evidence().summary()).contains("the log names tcp/eth0");
    }

    @Test
    void ranksOnOneNodeAreContradicted() throws IOException {
        Programs.conda("impi", "IMB-MPI1");

        run.step(IMB + "tcp, ranks_per_node: 2").run().assertExit(10);

        assertThat(run.onlyLaunch().evidence().summary()).contains("the 2 ranks of PingPong were all on node1");
    }

    @Test
    void anInterfaceThatLibfabricIgnoresIsContradicted() throws IOException {
        Programs.conda("impi", "IMB-MPI1");
        String missing = ", environment: {FI_TCP_IFACE: ib9}}";

        run.step(IMB + "[{name: front, transport: tcp" + missing + ", {name: back, transport: fabric-tcp" + missing
                        + "]")
                .run()
                .assertExit(10);

        // Whichever interface it takes instead, it takes the same for both.
        assertThat(run.stored().launches())
                .extracting(launch -> launch.evidence().proof())
                .containsExactlyInAnyOrder(Proof.PROVEN, Proof.CONTRADICTED);
    }

    @Test
    void otherTrafficLeavesAGoodLaunchUnknown() throws IOException {
        Programs.onPath("iperf3");
        String server = lab.output("node2", "iperf3 -s >/dev/null 2>&1 & echo $!");
        await().until(() -> lab.output("node2", "ss -ltn").contains(":5201"));
        String client = lab.output("node1", "iperf3 -c node2 -t 600 -b 2G >/dev/null 2>&1 & echo $!");
        try {
            run.step(UCX + "fabric-tcp").run().assertSuccess();
        } finally {
            lab.output("node1", "kill " + client);
            lab.output("node2", "kill " + server);
        }

        assertThat(run.onlyLaunch().evidence().proof()).isEqualTo(Proof.UNKNOWN);
    }

    @Test
    void openMpiIsPinnedToEachPathAndGetsTheTasksEnvironmentOffTheCommandLine() throws IOException {
        Path mpirun = mpirun();
        String source = Files.readString(
                Project.ROOT.resolve("runner/cli/src/test/resources/dev/fabricbench/cli/benchmark/pingpong.c"));
        lab.nodes()
                .forEach(node -> lab.ssh(node, compiler() + " -x c -o /opt/pingpong -")
                        .input(source)
                        .run()
                        .assertSuccess());
        String variables = "{mpi_home: %s, imb_path: /opt/pingpong, step_environment: {TEST_TOKEN: s3cret}}"
                .formatted(mpirun.getParent().getParent());

        run.step("tool: imb, args: pingpong, launches: 1", "-e", variables)
                .run()
                .assertSuccess();

        assertThat(run.stored().launches()).hasSize(2).allSatisfy(launch -> {
            assertThat(launch.evidence().proof()).isEqualTo(Proof.PROVEN);
            assertThat(run.raw(launch)).contains("rank 1 has the token").doesNotContain("s3cret");
        });
    }
}
