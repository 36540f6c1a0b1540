package dev.fabricbench.bench.report;

import static dev.fabricbench.bench.results.MadeUpRun.GBIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.fabricbench.bench.report.content.PairShares;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the cells of the heat map stand for. */
class PairSharesTest {
    private static final List<String> AB = List.of("a", "b");
    private static final List<String> AC = List.of("a", "c");
    private static final List<String> BC = List.of("b", "c");

    private MadeUpRun run;

    @BeforeEach
    void beginSweep(@TempDir Path folder) {
        run = new MadeUpRun(folder).step("Pairs", "imb", List.of("a", "b", "c"), true);
    }

    @Test
    void slowPairsStandOutEvenWhereTheyAreTheMajority() {
        measure(AB, 400);
        measure(AC, 200);
        measure(BC, 200);

        assertThat(shares().shares()).containsOnly(entry(AB, 1.0), entry(AC, 0.5), entry(BC, 0.5));
        assertThat(shares().good()).hasToString("400 Gb/s");
    }

    @Test
    void aGoodRetestClearsADipAndAFailure() {
        measure(AB, 100);
        run.launch("rdma", AC, Proof.UNKNOWN, List.of());
        run.launch("rdma", BC, Proof.UNKNOWN, List.of());
        run.retesting();
        measure(AB, 100);
        measure(AB, 400);
        measure(AC, 400);

        assertThat(shares().shares()).containsOnly(entry(AB, 1.0), entry(AC, 1.0), entry(BC, PairShares.FAILED));
    }

    @Test
    void aGoodRailDoesNotHideADeadOne() {
        List.of(AB, AC, BC).forEach(pair -> measure(pair, 400));
        run.onRail(1).launch("rdma", AC, Proof.UNKNOWN, List.of());
        measure(AB, 400);

        assertThat(shares().shares()).containsOnly(entry(AB, 1.0), entry(AC, PairShares.FAILED));
    }

    @Test
    void onlyATwoWayToolsPairsAreMirrored() {
        measure(AB, 400);
        measure(AC, 400);
        assertThat(shares().inBothOrders().shares()).containsKeys(List.of("b", "a"), List.of("c", "a"));

        measure(List.of("b", "a"), 400);
        assertThat(shares().inBothOrders().shares()).doesNotContainKey(List.of("c", "a"));
    }

    private void measure(List<String> pair, double gigabits) {
        run.launch(
                "rdma",
                pair,
                Proof.PROVEN,
                List.of(MadeUpRun.sample("PingPong", MadeUpRun.LARGE, Metric.BANDWIDTH, gigabits * GBIT)));
    }

    private PairShares shares() {
        Run stored = run.finish();
        return PairShares.of(stored.measurements(), stored.launches());
    }
}
