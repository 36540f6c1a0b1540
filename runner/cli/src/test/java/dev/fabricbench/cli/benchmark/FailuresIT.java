package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way for a launch to go wrong ends with a message, an exit code, the results so far, and idle nodes. */
class FailuresIT extends SharedLab {
    private static final String ENDLESS_IMB =
            "tool: imb, args: pingpong -msglog 18:19 -zero_size off -iter 1000000 -iter_policy off -time 600, paths: fabric-tcp";
    private static final String ENDLESS_UCX =
            "tool: ucx_perftest, args: -t tag_bw -s 1048576 -n 1000000, paths: fabric-tcp";

    @BeforeAll
    static void startLab() {
        Programs.conda("impi", "IMB-MPI1");
        lab = TestLab.start(LabSpec.of(2).withRate("ib0=200mbit"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tool: imb, args: pingpang                | nodes | unknown IMB benchmark 'pingpang'
            tool: imb, args: pingpong                | node1 | with one rank, nothing crosses the network
            tool: imb, args: pingpong, paths: [rdma] | nodes | node1, node2 have no RDMA device
            """)
    void whatCannotWorkIsRefusedBeforeALaunch(String step, String hosts, String message) throws IOException {
        assertThat(run.step(step, "-l", hosts).run().assertExit(2).output()).contains(message);
        assertThat(run.results().resolve("raw")).doesNotExist();
    }

    @Test
    void aKilledRank() throws IOException {
        try (Exec.Running runner = run.step(ENDLESS_IMB).start()) {
            lab.output("node2", "kill -KILL " + awaitBusy("node2", "IMB-MPI1"));

            assertThat(runner.finish().assertExit(2).output())
                    .contains("launch 1 on fabric-tcp failed", "raw/0001-imb-fabric-tcp.log");
        }
        assertThat(run.onlyLaunch().ending().outcome()).isEqualTo(Launch.Outcome.FAILED);
        assertThat(run.raw(run.onlyLaunch())).contains("BAD TERMINATION");
    }

    @Test
    void aDeadUcxServer() throws IOException {
        try (Exec.Running runner = run.step(ENDLESS_UCX).start()) {
            lab.output("node2", "kill -KILL " + awaitBusy("node2", "ucx_perftest"));

            assertThat(runner.finish().assertExit(2).output())
                    .contains("The server on node2 ended early, with exit code 137");
        }
        assertThat(run.onlyLaunch().findings()).extracting(Finding::code).contains("server-died");
    }

    @Test
    void aTimeout() throws IOException {
        assertThat(run.step(ENDLESS_IMB + ", timeout: 3").run().assertExit(2).output())
                .contains("timed out", "timeout of 3 s", "The remaining 9 were not started");

        assertThat(run.onlyLaunch().ending())
                .extracting(Launch.Ending::outcome, Launch.Ending::killed)
                .containsExactly(Launch.Outcome.TIMED_OUT, false);
    }

    @Test
    void controlCKeepsTheLaunchesThatFinished() throws IOException {
        String step = "tool: ucx_perftest, args: -t tag_bw -s 1048576 -n 100 -w 1, paths: fabric-tcp, launches: 50";
        try (Exec.Running runner = run.step(step).start()) {
            runner.awaitOutput("Step 1/50");
            awaitBusy("node2", "ucx_perftest");
            runner.signal("INT");

            runner.finish().assertExit(130);
        }
        assertThat(run.stored().complete()).isFalse();
        assertThat(run.bandwidth("fabric-tcp").launches()).isNotEmpty();
    }

    @Test
    void theWatchdogsEndTheRanksOfARunnerThatIsKilled() throws IOException {
        try (Exec.Running runner = run.step(ENDLESS_IMB).start()) {
            assertThat(awaitBusy("node2", "IMB-MPI1")).isNotEmpty();
            runner.signal("KILL");

            runner.finish().assertExit(137);
        }
        lab.assertIdle();
    }

    @Test
    @Tag("full")
    void theWatchdogsEndTheRanksOfARunnerThatFallsSilent() throws IOException {
        try (Exec.Running runner = run.step(ENDLESS_IMB).start()) {
            awaitBusy("node2", "IMB-MPI1");
            runner.signal("STOP");

            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofSeconds(2))
                    .untilAsserted(() ->
                            assertThat(lab.strayProcesses("node2")).noneMatch(process -> process.contains("IMB-MPI1")));
            runner.signal("CONT");

            runner.awaitOutput("The runner was suspended");
            awaitBusy("node2", "IMB-MPI1");
            runner.signal("INT");
            runner.finish().assertExit(130);
        }
    }

    @Test
    void killIsTheLastResortAndIsRecordedAndSparesOtherProcesses() throws IOException {
        lab.nodes()
                .forEach(node -> lab.output(
                        node, "printf '#!/bin/sh\\ntrap \"\" TERM; sleep 600\\n' | install /dev/stdin /opt/stubborn"));
        String stranger = lab.output("node2", "sleep 600 >/dev/null 2>&1 & echo $!");

        run.step("tool: ucx_perftest, args: -t tag_bw, timeout: 2", "-e", "ucx_perftest_path=/opt/stubborn")
                .run()
                .assertExit(2);

        lab.output("node2", "kill " + stranger);
        assertThat(run.onlyLaunch().ending().killed()).isTrue();
        assertThat(run.stored().findings()).extracting(Finding::code).contains("launch-killed", "launch-timeout");
    }

    @Test
    void aPortThatIsTakenIsNotMistakenForTheServer() throws IOException {
        assertThat(run.step("tool: ucx_perftest, args: -t tag_bw -p 22")
                        .run()
                        .assertExit(2)
                        .output())
                .contains("Something already listens on port 22 of node2");
    }
}
