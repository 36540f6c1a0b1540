package dev.fabricbench.bench.step;

import dev.fabricbench.bench.collective.IsolatingSchedule;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.bench.schedule.ShuffledBlocks;
import dev.fabricbench.bench.tool.ToolDefaults;
import dev.fabricbench.bench.topology.Topology;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.problem.ProblemException;

/** Has a collective's launches followed by a search for the nodes that slow or break it. */
public final class Isolation {
    private Isolation() {}

    public static Benchmark addTo(Benchmark plain, Cancellation cancellation) {
        StepRequest request = plain.request();
        if (!(plain.schedule() instanceof ShuffledBlocks planned)
                || request.tool().ranks(request.arguments()) == ToolDefaults.Ranks.ONE_PAIR) {
            throw ProblemException.failed("isolate is for a step that runs on all its hosts together, such as an"
                    + " all-reduce. A sweep of pairs names slow nodes by itself, so remove isolate.");
        }
        Topology topology = Topology.of(
                plain.cluster().benchmarkHosts().values().stream()
                        .map(BenchmarkHost::probed)
                        .toList(),
                cancellation);
        Step step = plain.step();
        return new Benchmark(
                request,
                plain.cluster(),
                plain.paths(),
                plain.ranksPerNode(),
                new IsolatingSchedule(
                        planned,
                        topology,
                        launches -> StepResults.of(step, launches).judgements().stream()
                                .anyMatch(judgement -> judgement.verdict() == Verdict.REJECT)));
    }
}
