package dev.fabricbench.cli.sweep;

import static dev.fabricbench.cli.sweep.SweptLab.acceptance;
import static dev.fabricbench.cli.sweep.SweptLab.blame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.cli.benchmark.LabRun;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad clusters that look good and good nodes that look bad, in the lab with links of 80 Mbit/s and default settings. */
class VerdictsIT {
    private static final String SEND_AT = "sudo tc qdisc replace dev ib0 root tbf rate %dmbit burst 32kb latency 50ms";

    @TempDir
    Path folder;

    private LabRun run;

    @Test
    void twoSlowNodesOfThreeAreNotGood() throws IOException {
        try (TestLab lab =
                TestLab.start(SweptLab.spec(3, 1).withRates(List.of("node2:ib0=20mbit", "node3:ib0=20mbit")))) {
            sweep(lab, "-e", "pairs=all").run().assertExit(10);

            assertThat(blame(run)).containsExactly("node-slow node2 ib0", "node-slow node3 ib0");
            assertThat(run.results().resolve("good-nodes.txt")).hasContent("node1\n");
        }
    }

    @Test
    @Tag("full")
    void fourSlowNodesOfSixAreNotGood() throws IOException {
        List<String> slow = List.of("node2", "node3", "node5", "node6");
        try (TestLab lab = TestLab.start(SweptLab.spec(6, 1)
                .withRates(slow.stream().map(node -> node + ":ib0=20mbit").toList()))) {
            sweep(lab).run().assertExit(10);

            assertThat(blame(run))
                    .containsExactlyInAnyOrderElementsOf(slow.stream()
                            .map(node -> "node-slow " + node + " ib0")
                            .toList());
            assertThat(run.results().resolve("good-nodes.txt")).hasContent("node1\nnode4\n");
        }
    }

    @Test
    @Tag("full")
    void aRailThatIsSlowOnEveryNodeIsRejected() throws IOException {
        try (TestLab lab =
                TestLab.start(LabSpec.of(4).withFabricInterfaces(2).withRates(List.of("ib0=80mbit", "ib1=20mbit")))) {
            sweep(lab).run().assertExit(10);

            assertThat(errors())
                    .extracting(Finding::code, Finding::devices)
                    .containsExactly(tuple("fabric-slow", List.of("ib1")));
        }
    }

    @Test
    @Tag("full")
    void trafficThroughOneMoreNodeIsCongestionAndBlamesNobody() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(7, 1))) {
            String noRedirects =
                    "sudo sysctl -qw net.ipv4.conf.all.%1$s_redirects=0 net.ipv4.conf.ib0.%1$s_redirects=0";
            lab.output("node7", "sudo sysctl -qw net.ipv4.ip_forward=1 && " + noRedirects.formatted("send"));
            List<String> nodes = lab.nodes().subList(0, 6);
            nodes.forEach(node -> lab.output(
                    node,
                    noRedirects.formatted("accept")
                            + " && for n in 1 2 3 4 5 6; do sudo ip route add 10.78.0.$n via 10.78.0.7 dev ib0; done"));
            String six = String.join(",", nodes);

            sweep(lab, "-l", six, "-e", "{expect: [{metric: bandwidth, at_least: 80% of link}]}")
                    .run()
                    .assertExit(10);
            assertThat(errors())
                    .extracting(Finding::code, Finding::hosts)
                    .containsExactly(tuple("fabric-congested", List.of()));

            sweep(lab, "-l", six).run().assertExit(11);
            assertThat(errors()).isEmpty();
            assertThat(codes()).contains("fabric-congested");
        }
    }

    @Test
    @Tag("full")
    void aNodeThatSendsSlowlyHalfTheTimeIsNamedAlone() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(6, 1))) {
            String cycle = SEND_AT.formatted(20) + "; sleep 4; " + SEND_AT.formatted(80) + "; sleep 4";
            try (Exec.Running fault =
                    lab.ssh("node3", "while :; do " + cycle + "; done").start()) {
                sweep(lab).run().assertExit(10);
            }

            assertThat(blame(run)).containsExactly("node-intermittent node3 ib0");
        }
    }

    @Test
    void aLinkThatGoesDownForAMomentRejects() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(3, 1))) {
            try (Exec.Running sweep = sweep(lab, "-e", "pairs=all").start()) {
                sweep.awaitOutput("All pairs 1/");
                lab.output("node2", "sudo ip link set ib0 down && sleep 0.2 && sudo ip link set ib0 up");
                sweep.finish().assertExit(10);
            }

            assertThat(blame(run)).containsExactly("link-flap node2 ib0");
        }
    }

    @Test
    @Tag("full")
    void aLinkThatStaysDownIsOneFaultOfOneNode() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1));
                Exec.Running sweep = sweep(lab, "-e", "timeout=5").start()) {
            sweep.awaitOutput("All pairs 2/");
            lab.output("node2", "sudo ip link set ib0 down");
            sweep.finish().assertExit(10);

            assertThat(errors()).extracting(Finding::hosts).containsOnly(List.of("node2"));
            assertThat(run.stored().findings())
                    .filteredOn(finding -> finding.code().equals("node-cut-off"))
                    .extracting(Finding::hosts)
                    .containsExactly(List.of("node2"));
        }
    }

    @Test
    @Tag("full")
    void someoneElsesStreamBlamesNobody() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1));
                Exec.Running server =
                        lab.ssh("node2", "iperf3 -s -p 7001 --forceflush").start()) {
            server.awaitOutput("listening");
            try (Exec.Running client = lab.ssh("node1", "iperf3 -c node2-ib -p 7001 -t 600 --forceflush")
                    .start()) {
                client.awaitOutput("sec");
                sweep(lab).run().assertExit(11);
            }

            assertThat(errors()).isEmpty();
            assertThat(codes()).contains("other-traffic");
            assertThat(run.results().resolve("good-nodes.txt"))
                    .content()
                    .doesNotContain("node1")
                    .contains("node3", "node4");
            assertThat(run.results().resolve("bad-nodes.txt")).isEmptyFile();
        }
    }

    @Test
    @Tag("full")
    void aNodeWithoutTheToolIsNamedAndTheRestIsSwept() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1))) {
            lab.output("node4", "sudo mount --bind /dev/null \"$(command -v iperf3)\"");

            sweep(lab, "-e", "sweep_tool=iperf3 pairs=all").run().assertExit(10);

            assertThat(blame(run)).containsExactly("node-unusable node4");
            assertThat(run.results().resolve("good-nodes.txt")).hasContent("node1\nnode2\nnode3\n");
        }
    }

    @Test
    @Tag("full")
    void aSlowUplinkIsNamedOnceAndNoneOfItsNodes() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(9, 1).withLeaves(3).withRate("leaf2:uplink=40mbit"))) {
            sweep(lab).run().assertExit(10);

            assertThat(errors()).singleElement().satisfies(finding -> {
                assertThat(finding.code()).isEqualTo("switch-slow");
                assertThat(finding.message()).contains("leaf2").doesNotContain("leaf1", "leaf3");
                assertThat(finding.hosts()).isEmpty();
            });
        }
    }

    @Test
    @Tag("full")
    void aBisectionShowsNarrowUplinksWhichAnIncastDoesNotFill() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1).withLeaves(2).withRate("uplink=80mbit"))) {
            run = LabRun.in(lab, folder);
            run.step("tool: iperf3, args: -t 1, paths: fabric-tcp, pattern: bisection")
                    .run()
                    .assertExit(10);
            assertThat(errors()).extracting(Finding::code).containsExactly("bisection-slow");

            run = LabRun.in(lab, folder);
            run.step("tool: iperf3, args: -t 2, paths: fabric-tcp, pattern: incast")
                    .run()
                    .assertSuccess();
            assertThat(run.stored().verdict()).isEqualTo(Verdict.ACCEPT);
        }
    }

    @Test
    @Tag("full")
    void aBurnInThatIsInterruptedNamesWhatItHasFound() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1).withRate(SweptLab.halved("node3")))) {
            run = LabRun.in(lab, folder);
            try (Exec.Running burnIn = run.playbook("burn-in", "-v", "-t", "sweep", "-e", "duration=30m")
                    .start()) {
                burnIn.awaitOutput("round 40 ");
                burnIn.signal("INT");
                burnIn.finish();
            }

            assertThat(blame(run)).containsExactly("node-slow node3 ib0");
            assertThat(codes()).contains("sweep-incomplete");
        }
    }

    private Exec sweep(TestLab lab, Object... options) throws IOException {
        run = LabRun.in(lab, folder);
        return acceptance(run, options).arguments("-t", "sweep");
    }

    private List<Finding> errors() {
        return run.stored().findings().stream().filter(Finding::isError).toList();
    }

    private List<String> codes() {
        return run.stored().findings().stream().map(Finding::code).toList();
    }
}
