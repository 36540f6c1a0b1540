package dev.fabricbench.bench.results.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Resumption;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.analysis.StepAnalysis;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run has come to so far. It touches no file. */
final class RunState {
    private static final int ID_DIGITS = 6;

    private final String id;
    private final @Nullable Invocation invocation;
    private final Map<String, HostRecord> nodes = new LinkedHashMap<>();
    private final Map<String, StepAnalysis> steps = new LinkedHashMap<>();
    private final Map<String, StepResults> results = new HashMap<>();
    private final Map<String, StepConclusion> conclusions = new LinkedHashMap<>();
    private final Set<Finding> observations = new LinkedHashSet<>();
    private final Set<Finding> diagnosis = new LinkedHashSet<>();
    private final List<Resumption> resumptions = new ArrayList<>();
    private final Map<String, BitSet> places = new HashMap<>();
    private boolean diagnosed;
    private boolean diagnosisIsOld;

    RunState(Invocation invocation) {
        this(id(invocation.started(), UUID.randomUUID().toString()), invocation);
    }

    private RunState(String id, @Nullable Invocation invocation) {
        this.id = id;
        this.invocation = invocation;
    }

    static String id(Instant started, String digits) {
        return started.toString().replaceAll("[-:]|\\.\\d+", "") + "-" + digits.substring(0, ID_DIGITS);
    }

    /** What run.json says of the nodes and the steps, with these launches. */
    static RunState replay(Run stored, List<Launch> launches) {
        RunState state = new RunState(stored.id(), stored.invocation());
        stored.nodes().forEach(state::describe);
        stored.steps().forEach(state::open);
        state.conclusions.putAll(stored.conclusions());
        state.resumptions.addAll(stored.resumptions());
        state.diagnosis.addAll(stored.diagnosis());
        state.diagnosed = stored.diagnosed();
        Set<Finding> others = new HashSet<>(state.observations());
        stored.observations().stream()
                .filter(finding -> !others.contains(finding))
                .forEach(state::observe);
        for (int place = 0; place < launches.size(); place++) {
            Launch launch = launches.get(place);
            if (!state.steps.containsKey(launch.slot().step())) {
                throw ProblemException.cannotStart(
                        Journal.NAME + " has a launch of step '" + launch.slot().step() + "', which " + RunFile.NAME
                                + " does not know. The two files are not of the same run.");
            }
            if (!stored.setsAside(place, launch.slot().step())) {
                state.add(launch, place);
            }
        }
        return state;
    }

    /** Forgets all conclusions, so that they are drawn anew. Doctor's findings stand until doctor has looked again. */
    void resume(Instant now, int launches, @Nullable String interrupted) {
        List<Finding> errors = observations().stream().filter(Finding::isError).toList();
        resumptions.add(new Resumption(now, launches, interrupted, errors, List.of()));
        observations.clear();
        conclusions.clear();
        results.clear();
        diagnosisIsOld = true;
    }

    Optional<HostRecord> node(String name) {
        return Optional.ofNullable(nodes.get(name));
    }

    void describe(HostRecord node) {
        nodes.merge(node.name(), node, (before, now) -> now.after(before));
    }

    Set<String> stepNames() {
        return Collections.unmodifiableSet(steps.keySet());
    }

    StepAnalysis analysis(String step) {
        return requireNonNull(steps.get(step), () -> "step '" + step + "' was not begun");
    }

    void open(Step step) {
        steps.put(step.name(), new StepAnalysis(step));
        places.remove(step.name());
        results.remove(step.name());
    }

    /** Whether a resumed step has other hosts only because some were mended, or have been blamed since. */
    boolean followsTheBlame(List<String> before, List<String> now) {
        Set<String> blamedBefore = hostsOf(resumptions.stream().flatMap(one -> one.errors().stream()));
        Set<String> blamedNow = hostsOf(observations().stream().filter(Finding::isError));
        return !Set.copyOf(before).equals(Set.copyOf(now))
                && now.stream().allMatch(host -> before.contains(host) || blamedBefore.contains(host))
                && before.stream().allMatch(host -> now.contains(host) || blamedNow.contains(host));
    }

    /** Sets aside the launches that a step had before the run was resumed. */
    void restart(Step step) {
        int last = resumptions.size() - 1;
        resumptions.set(last, resumptions.get(last).restarting(step.name()));
        open(step);
    }

    /** A step's launches, from among all those of the journal. */
    List<Launch> launches(String step, List<Launch> all) {
        return new StepLaunches(all, places.getOrDefault(step, new BitSet()));
    }

    void add(Launch launch, int place) {
        places.computeIfAbsent(launch.slot().step(), first -> new BitSet()).set(place);
        analysis(launch.slot().step()).add(launch);
        results.remove(launch.slot().step());
    }

    void conclude(String step, StepConclusion conclusion) {
        conclusions.put(step, conclusion);
        results.remove(step);
    }

    void observe(Finding finding) {
        observations.add(finding);
    }

    void diagnose(List<Finding> findings) {
        if (diagnosisIsOld) {
            diagnosis.clear();
        }
        diagnosis.addAll(findings);
        diagnosed = true;
        diagnosisIsOld = false;
    }

    List<Finding> observations() {
        return Stream.concat(outsideSteps(), conclusions.values().stream().flatMap(one -> one.findings().stream()))
                .distinct()
                .toList();
    }

    StepResults results(String step) {
        return results.computeIfAbsent(
                step, name -> analysis(name).results(Optional.ofNullable(conclusions.get(name))));
    }

    Run toRun(boolean complete, List<Launch> launches) {
        List<StepResults> all = steps.keySet().stream().map(this::results).toList();
        List<StepResults> launched = steps.keySet().stream()
                .filter(step -> analysis(step).launches() > 0 || conclusions.containsKey(step))
                .map(this::results)
                .toList();
        List<String> gaps = parts(all, StepResults::gaps);
        return new Run(
                Run.FORMAT,
                id,
                complete,
                verdict(all, complete && gaps.isEmpty()),
                gaps,
                Stream.concat(outsideSteps(), parts(launched, StepResults::findings).stream())
                        .distinct()
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList(),
                parts(launched, StepResults::judgements),
                invocation,
                resumptions,
                List.copyOf(nodes.values()),
                steps.values().stream().map(StepAnalysis::step).toList(),
                observations(),
                diagnosed,
                List.copyOf(diagnosis),
                conclusions,
                launches.size(),
                parts(launched, StepResults::tallies),
                parts(launched, StepResults::measurements),
                parts(launched, StepResults::comparisons),
                launches);
    }

    /** A run is accepted only if it is whole: what it skipped might have failed. */
    private Verdict verdict(List<StepResults> all, boolean whole) {
        if (outsideSteps().anyMatch(Finding::isError)) {
            return Verdict.REJECT;
        }
        Verdict verdict = all.stream().map(StepResults::verdict).reduce(Verdict.UNJUDGED, Verdict::and);
        return verdict == Verdict.ACCEPT && !whole ? Verdict.INCONCLUSIVE : verdict;
    }

    private Stream<Finding> outsideSteps() {
        return Stream.concat(diagnosis.stream(), observations.stream());
    }

    private static Set<String> hostsOf(Stream<Finding> findings) {
        return findings.flatMap(finding -> finding.hosts().stream()).collect(toSet());
    }

    private static <E> List<E> parts(List<StepResults> steps, Function<StepResults, List<E>> part) {
        return steps.stream().flatMap(step -> part.apply(step).stream()).toList();
    }
}
