package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.scripted.Fate;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.bench.scripted.Transfer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real step, with IMB's Allreduce on a scripted cluster. */
class IsolationTest extends ScriptedSteps {
    private static final Fate GOOD = Fate.runsAt(380);
    private static final Fate SLOW = Fate.runsAt(190);

    @Test
    void aHealthyClusterGetsNoFindingAndOnlyTheFiguresOfAllItsNodes() {
        StepRunner.Summary summary = isolate(8, transfer -> GOOD);

        assertThat(errors(summary)).isEmpty();
        assertThat(summary.results().verdict()).isEqualTo(Verdict.UNJUDGED);
        assertThat(summary.results().measurements())
                .isNotEmpty()
                .allMatch(figure -> figure.hosts().size() == 8);
    }

    @ParameterizedTest
    @CsvSource({
        "3, node1, 2, hangs", "4, node3, 2, slow", "5, node5, 2, fails", "9, node4, 2, slow",
        "4, node2, 3, fails", "12, node7, 3, hangs", "12, node2, 4, slow", "16, node16, 10, fails"
    })
    void namesTheNodeAndNoOther(int hosts, String bad, int fromSize, String fault) {
        Fate fate = fault.equals("slow") ? SLOW : fault.equals("hangs") ? Fate.hangs() : Fate.fails();

        StepRunner.Summary summary = isolate(
                hosts, transfer -> transfer.involves(bad) && transfer.hosts().size() >= fromSize ? fate : GOOD);

        assertThat(errors(summary))
                .containsExactly((fault.equals("slow") ? "collective-slow " : "collective-failed ") + bad);
        assertThat(summary.results().verdict()).isEqualTo(Verdict.REJECT);
        assertThat(summary.failures()).isEmpty();
    }

    @Test
    void aLinkThatBreaksItNamesNeitherEnd() {
        StepRunner.Summary summary =
                isolate(6, transfer -> transfer.involves("node1") && transfer.involves("node2") ? Fate.hangs() : GOOD);

        assertThat(errors(summary)).containsExactly("collective-failed");
        assertThat(summary.results().findings().get(0).message())
                .contains("hung on rdma with node1, node2, and on all");
    }

    @Test
    void aSlowUplinkIsTheSwitchsFault() {
        cluster = new ScriptedCluster(12, 1);
        for (int node = 1; node <= 12; node++) {
            cluster.host("node" + node).variable("fabric_switch", "leaf" + node % 3);
        }
        List<String> onLeaf = List.of("node1", "node4", "node7", "node10");

        StepRunner.Summary summary = isolate(transfer -> {
            long inside = transfer.hosts().stream().filter(onLeaf::contains).count();
            return inside > 0 && inside < transfer.hosts().size() ? SLOW : GOOD;
        });

        assertThat(errors(summary)).containsExactly("switch-slow");
        assertThat(summary.results().findings().get(0).message()).contains("leaf1");
    }

    @Test
    void aFailureThatHappensOnceIsInconclusive() {
        AtomicInteger launches = new AtomicInteger();

        StepRunner.Summary summary = isolate(6, transfer -> launches.incrementAndGet() == 2 ? Fate.fails() : GOOD);

        assertThat(errors(summary)).isEmpty();
        assertThat(summary.results().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void whereNothingWorksTheTaskFailsSoon() {
        AtomicInteger launches = new AtomicInteger();

        StepRunner.Summary summary = isolate(8, transfer -> {
            launches.incrementAndGet();
            return Fate.hangs();
        });

        assertThat(summary.failures()).hasSize(1);
        assertThat(errors(summary)).containsExactly("collective-failed");
        assertThat(launches).as("all hosts once, and pairs twice").hasValue(1 + 4 + 4);
    }

    @Test
    void refusesAToolThatRunsOnOnePair() {
        Benchmark pair = Benchmark.prepare(request("perftest", WRITES).build(), cluster.remotes(), cancellation);

        assertThatThrownBy(() -> Isolation.addTo(pair, cancellation)).hasMessageContaining("remove isolate");
    }

    private StepRunner.Summary isolate(int hosts, Function<Transfer, Fate> script) {
        cluster = new ScriptedCluster(hosts, 1);
        return isolate(script);
    }

    private StepRunner.Summary isolate(Function<Transfer, Fate> script) {
        StepRequest request = request("imb", "allreduce -msglog 26:26 -iter 20").build();
        Benchmark plain = Benchmark.prepare(request, cluster.script(script).remotes(), cancellation);
        return new StepRunner(
                        Isolation.addTo(plain, cancellation),
                        recorder(),
                        cluster.listener(),
                        ScriptedCluster.TIMEOUTS,
                        cancellation)
                .run();
    }

    private static List<String> errors(StepRunner.Summary summary) {
        return summary.results().findings().stream()
                .filter(Finding::isError)
                .map(finding -> (finding.code() + " " + Words.place(finding)).strip())
                .toList();
    }
}
