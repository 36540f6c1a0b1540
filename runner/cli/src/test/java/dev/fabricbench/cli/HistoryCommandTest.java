package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.bench.results.FormatOneRuns;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.MadeUpSweep;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.history.HistoryFile;
import dev.fabricbench.bench.results.history.RunSnapshot;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.bench.results.store.RunFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandTest {
    @TempDir
    Path folder;

    @Test
    void sixNightsThatEachLoseFourPercentAreADriftOfEighteen() {
        IntStream.range(0, 6).forEach(night -> night(night, 400 * Math.pow(0.96, night), "6.8"));

        Cli history = history(folder.resolve("runs"));

        assertThat(history.exitCode()).isEqualTo(10);
        assertThat(history.out().strip())
                .endsWith(
                        "Drift in rdma PingPong bandwidth at 256 MiB: from 400 Gb/s to 326 Gb/s (-18.5%) over 6 runs, since 2026-03-05 10:15 UTC.");
    }

    @Test
    void aStepIsDatedAndSetBesideTheKernelThatCameWithIt() {
        // Named in the wrong order, and one of them twice.
        Object[] runs = IntStream.of(7, 3, 0, 1, 2, 4, 5, 6)
                .mapToObj(night -> night(night, (night < 5 ? 400 : 340) + night % 2, night < 5 ? "6.8" : "6.11"))
                .toArray();

        Cli history = history(Stream.concat(Stream.of(runs), Stream.of(runs[0])).toArray());

        assertThat(history.exitCode()).isEqualTo(10);
        assertThat(history.out())
                .contains("Step in rdma", "at once, since 2026-03-09 10:15 UTC. That run brought kernel 6.8 to 6.11.");
        assertThat(folder.resolve("page.html"))
                .content()
                .contains("8 runs", "<title>kernel 6.8 to 6.11</title>")
                .doesNotContain("<script", "://");
    }

    @Test
    void steadyAndBetterFiguresPassAndFewRunsAreNotJudged() {
        assertThat(history(night(0, 400, "6.8"), night(1, 200, "6.8")).out())
                .contains("too few runs", "It takes 5 runs");
        IntStream.range(0, 8).forEach(night -> night(night, (night < 4 ? 300 : 400) + night % 2, "6.8"));

        Cli history = history(folder.resolve("runs"));

        assertThat(history.exitCode()).isZero();
        assertThat(history.out()).contains("improved", "No figure has become worse by more than 5% in 8 runs.");
    }

    @Test
    void namesTheWorstNodeOfEachSweep() {
        for (int slow : new int[] {1, 3}) {
            new MadeUpSweep(folder.resolve("runs/" + slow), 5, 2, Instant.EPOCH.plus(Duration.ofDays(slow)))
                    .allPairs((sender, receiver, rail, round) -> sender == slow && rail == 1 ? 360 : 390)
                    .finish();
        }

        assertThat(history(folder.resolve("runs")).out())
                .containsSubsequence("node1 mlx5_1, 360 Gb/s", "node3 mlx5_1, 360 Gb/s");
    }

    @Test
    void readsRunsOfFormatOneAsReportAndCompareDo() throws IOException {
        Path plain = FormatOneRuns.copy("plain", folder);
        Path sweep = FormatOneRuns.copy("sweep", folder);
        Path cut = FormatOneRuns.copy("cut", folder);

        assertThat(history(plain, sweep, cut).out()).contains("node3, 1", "One TCP stream: iperf3 bandwidth");
        assertThat(Cli.run("report", plain).out()).contains("Accepted. The expectation holds");
        assertThat(Cli.run("report", sweep).out()).contains("Rejected. At fault: node3 ib0 [node-slow].");
        assertThat(Cli.run("report", cut).out()).contains("stopped early");
        assertThat(sweep.resolve("report.html")).content().contains("between pairs", "18 launches");
        assertThat(Cli.run("compare", plain, plain).exitCode()).isZero();
        assertThat(Cli.run("compare", sweep, sweep).exitCode()).isEqualTo(10);
        assertThat(Cli.run("compare", plain, cut).out()).contains("The new run stopped early.");
    }

    @Test
    void aPathThatHasFallenBackSinceIsNotPassedOverInSilence() {
        IntStream.range(0, 5).forEach(night -> night(night, 400, "6.8"));
        new MadeUpRun(folder.resolve("runs/other"), "osu", 5)
                .step("Other")
                .bandwidths("tcp", 30)
                .finish();
        assertThat(history(folder.resolve("runs")).out()).doesNotContain("lack");

        new MadeUpRun(folder.resolve("runs/6"), "imb", 6)
                .step("Large")
                .bandwidths("rdma", Proof.CONTRADICTED, 30)
                .finish();

        assertThat(history(folder.resolve("runs")).out())
                .contains("The latest runs lack rdma PingPong bandwidth at 256 MiB (last seen 2026-03-08 10:15 UTC).")
                .doesNotContain("No figure has become worse");
        assertThat(history(folder.resolve("runs")).exitCode()).isEqualTo(11);

        night(7, 400, "6.8");
        assertThat(history(folder.resolve("runs")).exitCode()).isZero();
    }

    @Test
    void aValueThatNoRunCanHaveHadIsRefused() throws IOException {
        HistoryFile kept = HistoryFile.in(folder);
        kept.add(List.of(RunSnapshot.of(RunFile.read(night(0, 400, "6.8")))));
        Files.writeString(kept.file(), Files.readString(kept.file()).replace("\"value\":", "\"value\":-"));

        assertThat(history(folder).err()).contains("history.jsonl:1: cannot be read", "above 0");
    }

    @Test
    void marksTheArgumentsThatHaveChanged() throws IOException {
        for (int night = 0; night < 2; night++) {
            Path run = night(night, 400, "6.8").resolve("run.json");
            ObjectNode stored = (ObjectNode) Json.MAPPER.readTree(run.toFile());
            stored.withObject("/steps/0/options").put("args", "solve --steps " + (10 + night) + " --quiet");
            Files.writeString(run, stored.toString());
        }

        assertThat(history(folder.resolve("runs")).out()).contains("args of 'Large' '--steps 10' to '--steps 11'");
    }

    @Test
    void saysWhatIsWrongWithItsInput() throws IOException {
        assertThat(history(folder).err()).contains("there is no run to show");
        assertThat(history(folder.resolve("missing")).err()).contains("there is no run.json");
        Files.writeString(folder.resolve("history.jsonl"), "\n{\"id\": \"a\"}\n");
        assertThat(history(folder).err()).contains("history.jsonl:2: cannot be read");
    }

    private Path night(int night, double gigabits, String kernel) {
        Path results = folder.resolve("runs/" + night);
        new MadeUpRun(results, "imb", night)
                .nodes("night-" + night, kernel)
                .step("Large")
                .bandwidths("rdma", gigabits)
                .finish();
        return results;
    }

    private Cli history(Object... folders) {
        return Cli.run(Stream.concat(Stream.of("history", "--html", folder.resolve("page.html")), Stream.of(folders))
                .toArray());
    }
}
