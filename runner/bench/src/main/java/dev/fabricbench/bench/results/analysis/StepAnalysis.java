package dev.fabricbench.bench.results.analysis;

import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.matrix.Matrix;
import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Takes a step's launches one by one, and says at any time what follows from them. Of a launch that succeeded it keeps
 * only the values. One that did not is kept until its slot is filled, and from then on counts for nothing. Of a long
 * sweep it keeps only so many of each.
 */
public final class StepAnalysis {
    /** A long burn-in of a large cluster meets new pairs without end. Later ones are pooled by their sender. */
    private static final int MOST_PAIRS = 200_000;

    /** Shared among a sweep's pairs, within the bounds below. The sweep's judge sees every launch all the same. */
    private static final int VALUES_OF_A_SWEEP = 500_000;

    private static final int FEWEST_OF_A_PAIR = 8;
    private static final int MOST_OF_A_PAIR = 256;

    /** More than a round of 1,024 nodes on eight rails, all of which a resumed run may make again. */
    public static final int MOST_UNFINISHED = 5_000;

    /** A sweep that was killed has drawn no conclusion, and its pairs alone neither clear nor blame anyone. */
    private static final StepConclusion UNCONCLUDED =
            new StepConclusion(Verdict.INCONCLUSIVE, List.of(), List.of(), List.of(), List.of(), Map.of());

    private final Step step;
    private final Map<Launch.Slot, Repeats> repeats = new LinkedHashMap<>();
    private final Map<String, PathLaunches> settled = new HashMap<>();
    private final Map<Launch.Slot, List<Launch>> unfinished = new LinkedHashMap<>();
    private final Map<String, Integer> repeated = new HashMap<>();
    private final Map<String, Integer> madeAsPlanned = new LinkedHashMap<>();
    private int launches;

    public StepAnalysis(Step step) {
        this.step = step;
    }

    public Step step() {
        return step;
    }

    public int launches() {
        return launches;
    }

    public void add(Launch launch) {
        launches++;
        Launch.Slot slot = launch.slot();
        if (slot.retest() && step.isolates()) {
            // These are on parts of the hosts, and the step's conclusion says what they showed.
            return;
        }
        if (!slot.retest()) {
            madeAsPlanned.merge(slot.key().label(), launch.succeeded() ? 1 : 0, Integer::sum);
        }
        if (!launch.succeeded()) {
            unfinished
                    .computeIfAbsent(slot.inRound(0), first -> new ArrayList<>())
                    .add(launch);
            if (step.sweep() && unfinished.size() > MOST_UNFINISHED) {
                writeOffOldest();
            }
            return;
        }
        List<Launch> earlier = unfinished.remove(slot.inRound(0));
        if (earlier != null) {
            repeated.merge(slot.path(), earlier.size(), Integer::sum);
        }
        settled.computeIfAbsent(slot.path(), first -> new PathLaunches()).add(launch);
        repeats.computeIfAbsent(group(slot), Repeats::new).add(launch, mostValues());
    }

    private int mostValues() {
        return step.sweep()
                ? Math.max(FEWEST_OF_A_PAIR, Math.min(MOST_OF_A_PAIR, VALUES_OF_A_SWEEP / Math.max(1, repeats.size())))
                : Integer.MAX_VALUE;
    }

    private void writeOffOldest() {
        Iterator<List<Launch>> oldestFirst = unfinished.values().iterator();
        for (Launch launch : oldestFirst.next()) {
            settled.computeIfAbsent(launch.slot().path(), first -> new PathLaunches())
                    .add(launch);
            repeats.computeIfAbsent(group(launch.slot()), Repeats::new).writeOff(launch);
        }
        oldestFirst.remove();
    }

    public StepResults results(Optional<StepConclusion> conclusion) {
        List<Launch> open = unfinished.values().stream().flatMap(List::stream).toList();
        List<Series> series = series(open, conclusion);
        List<Measurement> measurements =
                series.stream().map(Series::measurement).toList();
        List<BaselineComparison> comparisons = BaselineComparison.among(series);
        Map<String, PathLaunches> paths = byPath(open);

        ExpectationCheck check = new ExpectationCheck(step, measurements, comparisons);
        Optional<StepConclusion> sweepConclusion =
                step.sweep() ? Optional.of(conclusion.orElse(UNCONCLUDED)) : Optional.empty();
        List<ExpectationResult> judgements = step.expectations().stream()
                .flatMap(expectation -> (sweepConclusion.isPresent()
                                ? check.judgeBesideSweep(expectation)
                                : check.judge(expectation))
                        .stream())
                .toList();
        List<String> gaps = sweepConclusion.isPresent() ? List.of() : gaps(paths);
        return new StepResults(
                measurements,
                comparisons.stream()
                        .filter(comparison -> comparison.proof() != Proof.CONTRADICTED)
                        .map(comparison -> comparison.compare(step.seed()))
                        .toList(),
                Stream.concat(
                                judgements.stream(),
                                sweepConclusion.stream().flatMap(sweep -> check.summaries(sweep.verdict())))
                        .toList(),
                Stream.concat(
                                conclusion.stream().flatMap(one -> one.findings().stream()),
                                new StepFindings(step, paths, conclusion.filter(any -> step.sweep() || step.isolates()))
                                        .all(judgements))
                        .toList(),
                paths.entrySet().stream()
                        .map(path -> path.getValue()
                                .tally(step.name(), path.getKey(), repeated.getOrDefault(path.getKey(), 0)))
                        .toList(),
                gaps,
                verdict(paths, judgements, gaps, conclusion));
    }

    /** The slot that stands for all launches which repeat this one. */
    private Launch.Slot group(Launch.Slot slot) {
        Launch.Slot own = new Launch.Slot(step.name(), slot.tool(), slot.key(), 0, slot.retest(), 0);
        if (repeats.size() < MOST_PAIRS || slot.retest() || repeats.containsKey(own)) {
            return own;
        }
        return new Launch.Slot(
                step.name(), slot.tool(), slot.key().onHosts(slot.hosts().subList(0, 1)), 0, false, 0);
    }

    private List<Series> series(List<Launch> open, Optional<StepConclusion> conclusion) {
        Map<Launch.Slot, List<Launch>> openByGroup = open.stream().collect(groupingBy(launch -> group(launch.slot())));
        return repeats.values().stream()
                .sorted(Comparator.comparingInt((Repeats group) ->
                                step.paths().indexOf(group.slot().path()))
                        .thenComparing(group -> group.slot().parameters(), Matrix.order(step.options())))
                .flatMap(group -> group.series(
                        openByGroup.getOrDefault(group.slot(), List.of()),
                        conclusion
                                .flatMap(one -> one.railOf(group.slot()))
                                .map(StepConclusion.Rail::linkRate)
                                .orElse(step.linkRates().get(group.slot().path()))))
                .toList();
    }

    private Map<String, PathLaunches> byPath(List<Launch> open) {
        Map<String, List<Launch>> openByPath =
                open.stream().collect(groupingBy(launch -> launch.slot().path()));
        Map<String, PathLaunches> paths = new TreeMap<>();
        Stream.concat(settled.keySet().stream(), openByPath.keySet().stream())
                .distinct()
                .forEach(path -> paths.put(
                        path,
                        settled.getOrDefault(path, new PathLaunches()).and(openByPath.getOrDefault(path, List.of()))));
        return paths;
    }

    /** Launches that succeeded say nothing about those that failed, or were never made. */
    private List<String> gaps(Map<String, PathLaunches> paths) {
        List<String> gaps = new ArrayList<>();
        step.paths().stream()
                .filter(path -> !paths.containsKey(path))
                .forEach(path -> gaps.add("nothing was launched on " + path));
        madeAsPlanned.forEach((label, made) -> {
            if (made < step.launches()) {
                gaps.add(label + " has " + made + " of its " + Words.count(step.launches(), "planned launch"));
            }
        });
        paths.forEach((path, all) -> {
            all.with(PathLaunches.Trouble.FAILED)
                    .ifPresent(failed -> gaps.add(Words.count(failed.count(), "launch") + " failed on " + path));
            all.with(PathLaunches.Trouble.UNPROVEN)
                    .ifPresent(unproven ->
                            gaps.add(path + " is not proven for " + Words.count(unproven.count(), "launch")));
        });
        return gaps.stream()
                .map(gap -> "In step '" + step.name() + "', " + gap + ".")
                .toList();
    }

    private Verdict verdict(
            Map<String, PathLaunches> paths,
            List<ExpectationResult> judgements,
            List<String> gaps,
            Optional<StepConclusion> conclusion) {
        if (paths.values().stream()
                .anyMatch(path -> path.with(PathLaunches.Trouble.CONTRADICTED).isPresent())) {
            return Verdict.REJECT;
        }
        Verdict judged = judgements.stream()
                .map(ExpectationResult::verdict)
                .reduce(
                        conclusion
                                .map(StepConclusion::verdict)
                                .orElse(step.sweep() ? UNCONCLUDED.verdict() : Verdict.UNJUDGED),
                        Verdict::and);
        return judged == Verdict.ACCEPT && !gaps.isEmpty() ? Verdict.INCONCLUSIVE : judged;
    }
}
