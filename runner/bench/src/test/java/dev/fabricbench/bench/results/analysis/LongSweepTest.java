package dev.fabricbench.bench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the results keep of more launches than they can hold. */
class LongSweepTest {
    @TempDir
    Path folder;

    @Test
    void aSampleKeepsTheExtremesTheWholeTimeAndTheShareOfAPeriodicFault() {
        LaunchValues kept = new LaunchValues();

        for (int launch = 0; launch < 1_000_000; launch++) {
            kept.add(launch == 777 ? 1 : launch == 778 ? 500 : launch % 4 == 0 ? 200 : 400, launch, 256);
        }

        assertThat(kept.values()).hasSizeBetween(128, 256).contains(1.0, 500.0);
        assertThat(kept.values().stream().filter(value -> value == 200).count()
                        / (double) kept.values().size())
                .isBetween(0.18, 0.32);
        assertThat(kept.blocks()).isSorted().anyMatch(block -> block < 10_000).anyMatch(block -> block > 990_000);
    }

    @Test
    void onlyASweepIsThinned() {
        double[] values =
                IntStream.range(0, 600).mapToDouble(launch -> 300 + launch % 7).toArray();

        Run run = new MadeUpRun(folder)
                .step("Plain")
                .bandwidths("rdma", values)
                .step("Sweep", "imb", MadeUpRun.PAIR, true)
                .bandwidths("rdma", values)
                .finish();

        assertThat(run.measurements())
                .map(measurement -> measurement.launches().size())
                .containsExactly(600, 150);
        assertThat(run.tallies()).map(LaunchTally::launches).containsExactly(600, 600);
    }

    @Test
    void failuresThatAreWrittenOffAreStillCounted() {
        int failures = StepAnalysis.MOST_UNFINISHED + 50;
        MadeUpRun sweep = new MadeUpRun(folder).step("Sweep", "imb", MadeUpRun.PAIR, true);
        sweep.launch("rdma", MadeUpRun.PAIR, Proof.CONTRADICTED, List.of());
        IntStream.range(1, failures).forEach(launch -> sweep.launch("rdma", MadeUpRun.PAIR, Proof.UNKNOWN, List.of()));

        Run run = sweep.bandwidths("rdma", 390).finish();

        assertThat(run.tallies()).map(LaunchTally::failed).containsExactly(failures);
        assertThat(run.measurements()).map(Measurement::failed).containsExactly(failures);
        assertThat(run.measurements()).map(Measurement::proof).containsExactly(Proof.CONTRADICTED);
    }
}
