package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the kernel's real counters tell of other traffic and of links that go down. */
class CountersIT extends SharedLab {
    private static final String IPERF3 = "tool: iperf3, args: -t 1, paths: fabric-tcp, launches: ";
    private static final String UCX =
            "tool: ucx_perftest, args: -t tag_bw -s 1048576 -n 5 -w 1, paths: fabric-tcp, launches: ";

    @BeforeAll
    static void startLab() {
        Programs.onPath("iperf3");
        lab = TestLab.start(LabSpec.of(8).withRate("ib0=80mbit"));
    }

    @ParameterizedTest
    @CsvSource({"node1, node3, node1", "node3, node2, node2"})
    void aStreamShowsOnEveryLaunchThatItSlows(String from, String to, String shared) throws IOException {
        String server = lab.output(to, "iperf3 -s -p 6000 >/dev/null 2>&1 & echo $!");
        await().until(() -> lab.output(to, "ss -ltn").contains(":6000"));
        String client = lab.output(from, "iperf3 -c " + to + "-ib -p 6000 -t 600 >/dev/null 2>&1 & echo $!");
        try {
            run.step((from.equals("node1") ? IPERF3 : UCX) + 3).run().assertSuccess();
        } finally {
            lab.output(from, "kill " + client);
            lab.output(to, "kill " + server);
        }

        assertThat(run.stored().launches())
                .hasSize(3)
                .allSatisfy(launch -> assertThat(launch.evidence().otherTraffic())
                        .extracting(Evidence.Traffic::host, Evidence.Traffic::device)
                        .containsExactly(tuple(shared, "ib0")));
    }

    @Tag("full")
    @ParameterizedTest
    @ValueSource(strings = {IPERF3, UCX})
    void retransmissionsAreNoOtherTraffic(String step) throws IOException {
        Programs.onPath("nft");
        lab.output(
                "node2",
                "sudo nft 'table inet lossy { chain in { type filter hook input priority 0;"
                        + " iifname ib0 meta length > 1000 numgen inc mod 6 == 0 drop; }; }'");
        try {
            run.step(step + 1).run().assertSuccess();
        } finally {
            lab.output("node2", "sudo nft flush ruleset");
        }

        Evidence evidence = run.onlyLaunch().evidence();
        assertThat(evidence.proof()).isEqualTo(Proof.PROVEN);
        assertThat(evidence.otherTraffic()).isEmpty();
        assertThat(evidence.portEvents()).isEmpty();
    }

    @Test
    void aLinkThatIsDownForAMomentShows() throws IOException {
        try (Exec.Running runner = run.step(IPERF3.replace("-t 1", "-t 4") + 1).start()) {
            awaitBusy("node2", "iperf3");
            lab.output("node2", "sudo ip link set ib0 down; sleep 0.2; sudo ip link set ib0 up");
            runner.finish();
        }

        assertThat(run.onlyLaunch().evidence().portEvents())
                .extracting(Evidence.PortEvent::host, Evidence.PortEvent::counter, Evidence.PortEvent::grown)
                .containsExactly(tuple("node2", "carrier_down_count", 1L));
    }

    @Tag("full")
    @Test
    void aSmallPingPongIsProvenBesideTheLoginsToEightNodes() throws IOException {
        Programs.conda("impi", "IMB-MPI1");

        run.step("tool: imb, args: pingpong -msglog 14:14 -iter 10, paths: fabric-tcp, launches: 1")
                .run()
                .assertSuccess();

        assertThat(run.onlyLaunch().slot().hosts()).hasSize(8);
        assertThat(run.onlyLaunch().evidence().line()).startsWith("proven");
    }
}
