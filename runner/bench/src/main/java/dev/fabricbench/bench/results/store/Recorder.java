package dev.fabricbench.bench.results.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps a run's results in its folder as they come in, from any thread.
 *
 * <p>Nothing is created, and Jackson is not loaded, until something is launched.
 */
public final class Recorder {
    private static final String RAW = "raw";
    private static final int LONGEST_LABEL = 80;
    private static final int MOST_SAVED_EVERY_TIME = 1000;
    private static final double UNSAVED_SHARE = 0.05;

    private final Path folder;
    private final Invocation invocation;
    private final Map<String, HostRecord> nodes = new LinkedHashMap<>();
    private final Map<String, StepLog> steps = new LinkedHashMap<>();
    private final Set<String> begun = new HashSet<>();
    private final Set<Finding> observations = new LinkedHashSet<>();
    private final Map<String, StepConclusion> conclusions = new LinkedHashMap<>();
    private final DiskSpaceReservation reserve;
    private boolean diagnosed;
    private int rawFiles;
    private int saved;
    private int unsaved;
    private boolean recordedAny;
    private boolean refused;

    /** Starts a new run in a folder that need not exist yet. */
    public Recorder(Path folder, Invocation invocation) {
        this.folder = folder;
        this.invocation = invocation;
        this.reserve = new DiskSpaceReservation(folder);
    }

    /** Continues the run in a folder, with everything it has recorded. */
    public static Recorder resume(Path folder, Invocation invocation) {
        Run stored = RunFile.read(folder);
        Recorder recorder = new Recorder(folder, requireNonNullElse(stored.invocation(), invocation));
        recorder.describe(stored.nodes());
        stored.steps().forEach(step -> recorder.steps.put(step.name(), new StepLog(step)));
        stored.launches().forEach(launch -> recorder.log(launch.slot().step()).add(launch));
        recorder.observations.addAll(stored.observations());
        recorder.rawFiles = stored.launches().size();
        return recorder;
    }

    public Path folder() {
        return folder;
    }

    /** Notes the nodes, and refuses one that is no longer the machine that was measured under its name. */
    public synchronized void describe(Collection<HostRecord> described) {
        for (HostRecord node : described) {
            HostRecord earlier = nodes.get(node.name());
            if (earlier != null && !Objects.equals(earlier.instanceId(), node.instanceId())) {
                throw cannotResume(node.name() + " is now another machine (" + node.instanceId() + ", was "
                        + earlier.instanceId() + ")");
            }
            nodes.merge(node.name(), node, (before, now) -> now.after(before));
        }
    }

    /**
     * Opens a step, and returns it as recorded. Use its name and seed from there on: a repeated name gets a number,
     * and a resumed step keeps its seed.
     */
    public synchronized Step begin(Step asked) {
        String name = asked.name();
        for (int repeat = 2; begun.contains(name); repeat++) {
            name = asked.name() + " (" + repeat + ")";
        }
        Step step = asked.named(name);
        if (!steps.containsKey(name)) {
            requireEveryStep();
        }
        Step recorded = steps.computeIfAbsent(name, first -> new StepLog(step)).step();
        if (!recorded.asksTheSameAs(step)) {
            throw cannotResume((recorded.hosts().equals(step.hosts()) ? "the options" : "the nodes") + " of step '"
                    + name + "' have changed");
        }
        begun.add(name);
        return recorded;
    }

    /** Refuses to go on past a step that the resumed run had and this one has not come to. */
    public synchronized void requireEveryStep() {
        steps.keySet().stream()
                .filter(name -> !begun.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw cannotResume("its step '" + name + "' has been changed, removed or left out");
                });
    }

    /** The launches that a step has so far, those before a resume included. */
    public synchronized List<Launch> launches(Step step) {
        return log(step.name()).launches();
    }

    /** What follows from a step's launches so far. */
    public synchronized StepResults results(Step step) {
        return log(step.name()).results();
    }

    /** Creates an empty file for a launch's command and output, and returns its name relative to the folder. */
    public synchronized String newRawFile(Launch.Slot slot) {
        String pair = log(slot.step()).step().sweep() ? "-" + String.join("-", slot.hosts()) : "";
        String label = (slot.tool() + "-" + slot.path() + pair).replaceAll("[^\\w.]+", "-");
        String name;
        do {
            name = String.format(Locale.ROOT, "%s/%04d-%." + LONGEST_LABEL + "s.log", RAW, ++rawFiles, label);
        } while (Files.exists(folder.resolve(name)));
        try {
            Files.createDirectories(folder.resolve(RAW));
            Files.createFile(folder.resolve(name));
        } catch (IOException e) {
            throw AtomicFile.cannotWrite(folder.resolve(name), e);
        }
        reserve.keepUp();
        return name;
    }

    /** Adds a launch, and writes run.json. */
    public void record(Launch launch) {
        record(List.of(launch));
    }

    /**
     * Adds launches that ran side by side, such as a round of a sweep, with one write. A run of thousands is written
     * only as it grows by 5%, or writing would take longer than measuring.
     */
    public synchronized void record(List<Launch> launches) {
        launches.forEach(launch -> log(launch.slot().step()).add(launch));
        recordedAny = true;
        unsaved += launches.size();
        if (saved < MOST_SAVED_EVERY_TIME || unsaved >= UNSAVED_SHARE * saved) {
            save(false);
        }
    }

    /** Adds a finding from outside any launch; an error rejects the run. It is stored with the next write. */
    public synchronized void observe(Finding finding) {
        observations.add(finding);
    }

    /** Replaces what a step's launches were taken to show. */
    public synchronized void conclude(Step step, StepConclusion conclusion) {
        conclusions.put(step.name(), conclusion);
    }

    /** The findings from outside any launch, with those of the steps' conclusions. */
    public synchronized List<Finding> observations() {
        return Stream.concat(
                        observations.stream(), conclusions.values().stream().flatMap(one -> one.findings().stream()))
                .distinct()
                .toList();
    }

    /** Adds doctor's findings, which are worth a run.json even if nothing is launched. */
    public synchronized void diagnose(List<Finding> findings) {
        observations.addAll(findings);
        diagnosed = true;
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw AtomicFile.cannotWrite(folder, e);
        }
        save(false);
    }

    /**
     * Writes run.json for the last time; there is none if nothing was launched or diagnosed. A resume that was
     * refused, or came to no step, leaves it as it was.
     */
    public synchronized Optional<Run> finish(boolean complete) {
        reserve.release();
        boolean launched = !begun.isEmpty() && !steps.values().stream().allMatch(StepLog::isEmpty);
        boolean worthSaving = refused ? recordedAny : launched || diagnosed;
        return worthSaving ? Optional.of(save(complete && !refused)) : Optional.empty();
    }

    private Run save(boolean complete) {
        List<StepLog> logs = List.copyOf(steps.values());
        List<StepResults> results = logs.stream()
                .filter(log -> !log.isEmpty())
                .map(StepLog::results)
                .toList();
        Run run = new Run(
                Run.FORMAT,
                complete,
                verdict(logs, complete),
                all(results, StepResults::measurements),
                all(results, StepResults::comparisons),
                Stream.concat(observations().stream(), all(results, StepResults::findings).stream())
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList(),
                all(results, StepResults::judgements),
                invocation,
                List.copyOf(nodes.values()),
                logs.stream().map(StepLog::step).toList(),
                all(logs, StepLog::launches),
                observations(),
                conclusions);
        RunFile.write(folder, run);
        saved = run.launches().size();
        unsaved = 0;
        return run;
    }

    /** A run that stopped early is never accepted: what it skipped might have failed. */
    private Verdict verdict(List<StepLog> logs, boolean complete) {
        if (observations.stream().anyMatch(Finding::isError)) {
            return Verdict.REJECT;
        }
        Verdict verdict = logs.stream()
                .map(log -> {
                    StepConclusion conclusion = conclusions.get(log.step().name());
                    Verdict own = log.results().verdict();
                    return conclusion == null
                            ? own
                            : log.step().sweep() ? conclusion.verdict() : own.and(conclusion.verdict());
                })
                .reduce(Verdict.UNJUDGED, Verdict::and);
        return verdict == Verdict.ACCEPT && !complete ? Verdict.INCONCLUSIVE : verdict;
    }

    private StepLog log(String step) {
        return requireNonNull(steps.get(step), () -> "step '" + step + "' was not begun");
    }

    private ProblemException cannotResume(String reason) {
        refused = true;
        return ProblemException.taskFailed(
                "cannot add to the run in " + folder + ": " + reason + ". Start a new run in another folder.");
    }

    private static <T, E> List<E> all(List<T> owners, Function<T, List<E>> parts) {
        return owners.stream().flatMap(owner -> parts.apply(owner).stream()).toList();
    }
}
