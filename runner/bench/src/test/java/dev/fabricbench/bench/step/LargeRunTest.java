package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.report.Reports;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.bench.scripted.Fate;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.bench.sweep.Pairing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A large cluster through the real step, journal and reports. */
class LargeRunTest extends ScriptedSteps {
    @Test
    void aSweepOf64NodesCostsLittleDisk() throws IOException {
        Run run = sweep(64, 2);

        assertThat(size(folder) / run.launchCount()).isLessThan(2_500);
    }

    @Test
    @Tag("full")
    void aSweepOf1024NodesWithEightRailsFitsIn200Megabytes() throws IOException {
        sweep(1024, 8);

        assertThat(size(folder)).isLessThan(200_000_000);
        assertThat(Files.size(folder.resolve("report.html"))).isLessThan(5_000_000);
    }

    private Run sweep(int nodes, int rails) throws IOException {
        cluster = new ScriptedCluster(nodes, rails)
                .script(transfer -> Fate.runsAt(transfer.involves("node7") ? 190 : 390));
        Recorder recorder = recorder();
        Benchmark sweep = Benchmark.prepare(
                request("perftest", WRITES).sweeping(Pairing.USUAL).build(), cluster.remotes(), cancellation);
        new StepRunner(sweep, recorder, cluster.listener(), ScriptedCluster.TIMEOUTS, cancellation).run();
        Run run = recorder.finish(true).orElseThrow();
        Reports.write(folder, run);
        for (String part : List.of("", "launches.jsonl", "run.json", "results.csv", "raw")) {
            System.out.printf("%d launches: %d bytes in /%s%n", run.launchCount(), size(folder.resolve(part)), part);
        }

        assertThat(RunFile.read(folder).blamed()).containsExactly("node7");
        return run;
    }

    private static long size(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
