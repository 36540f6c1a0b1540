package dev.fabricbench.bench.results.store;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.analysis.StepAnalysis;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps a run's results in its folder as they come in, from any thread. Each launch goes to the journal. run.json is
 * written again after each launch outside a sweep, and at a sweep's start and conclusion.
 *
 * <p>Nothing is created, and Jackson is not loaded, until something is launched.
 */
public final class Recorder {
    private final Path folder;
    private final RunState state;
    private final Journal journal;
    private final RawLogs logs;
    private final DiskSpaceReservation reserve;
    private final Set<String> begun = new HashSet<>();
    /** The steps that run.json has as they are now, which it must before the journal has a launch of theirs. */
    private final Set<String> announced = new HashSet<>();
    /** The launches of a run of format 1, until something is added to it. */
    private List<Launch> inherited = List.of();
    /** Launches for which the disk had no room. They are tried again with the reserve. */
    private final List<Launch> unwritten = new ArrayList<>();

    private boolean diagnosed;
    private boolean recordedAny;
    private boolean refused;

    /** Starts a new run in a folder that need not exist yet. */
    public Recorder(Path folder, Invocation invocation) {
        this(folder, new RunState(invocation), new Journal(folder), 0);
    }

    private Recorder(Path folder, RunState state, Journal journal, int launches) {
        this.folder = folder;
        this.state = state;
        this.journal = journal;
        this.logs = new RawLogs(folder, launches);
        this.reserve = new DiskSpaceReservation(folder);
    }

    /** Continues the run in a folder. It keeps its launches, and draws its conclusions anew. */
    public static Recorder resume(Path folder, Invocation invocation) {
        Run stored = RunFile.stored(folder);
        boolean old = stored.format() == FormatOne.FORMAT;
        boolean hasJournal = !old && Files.exists(folder.resolve(Journal.NAME));
        if (!old && !hasJournal && stored.launchCount() > 0) {
            throw ProblemException.cannotStart("cannot resume the run in " + folder + ": its " + Journal.NAME
                    + " is missing. Put it back, or start a new run in another folder.");
        }
        Run run = old ? FormatOne.migrate(stored) : stored;
        Journal journal = hasJournal ? Journal.open(folder) : new Journal(folder);
        List<Launch> launches = old ? run.launches() : journal.launches();
        RunState state = RunState.replay(run, launches);
        boolean cutShort = !(run.complete() && run.launchCount() == launches.size()) && !launches.isEmpty();
        state.resume(
                invocation.started(),
                launches.size(),
                cutShort ? launches.get(launches.size() - 1).slot().step() : null);
        Recorder recorder = new Recorder(folder, state, journal, launches.size());
        recorder.inherited = old ? launches : List.of();
        return recorder;
    }

    public Path folder() {
        return folder;
    }

    /** Notes the nodes, and refuses one that is no longer the machine that was measured under its name. */
    public synchronized void describe(Collection<HostRecord> described) {
        for (HostRecord node : described) {
            HostRecord earlier = state.node(node.name()).orElse(node);
            if (!Objects.equals(earlier.instanceId(), node.instanceId())) {
                throw cannotResume(node.name() + " is now another machine (" + node.instanceId() + ", was "
                        + earlier.instanceId() + ")");
            }
            state.describe(node);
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
        if (!state.stepNames().contains(name)) {
            requireEveryStep();
            state.open(step);
        }
        Step recorded = state.analysis(name).step();
        if (state.followsTheBlame(recorded.hosts(), step.hosts())) {
            state.restart(step);
        } else if (!recorded.asksTheSameAs(step)) {
            throw cannotResume((recorded.hosts().equals(step.hosts()) ? "the options" : "the nodes") + " of step '"
                    + name + "' have changed");
        }
        begun.add(name);
        return state.analysis(name).step();
    }

    /** Refuses to go on past a step that the resumed run had and this one has not come to. */
    public synchronized void requireEveryStep() {
        state.stepNames().stream()
                .filter(name -> !begun.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw cannotResume("its step '" + name + "' has been changed, removed or left out");
                });
    }

    /** The launches that a step has so far, those before a resume included. They are read as they are asked for. */
    public synchronized List<Launch> launches(Step step) {
        return state.launches(step.name(), launches());
    }

    /** What follows from a step's launches so far, and from its conclusion. */
    public synchronized StepResults results(Step step) {
        return state.results(step.name());
    }

    /** Creates an empty file for a launch's command and output, and returns its name relative to the folder. */
    public synchronized String newRawFile(Launch.Slot slot) {
        String pair = state.analysis(slot.step()).step().sweep() ? "-" + String.join("-", slot.hosts()) : "";
        String name = logs.create(slot.tool() + "-" + slot.path() + pair);
        reserve.hold();
        return name;
    }

    public List<Launch> record(Launch launch) {
        return record(List.of(launch));
    }

    /**
     * Adds launches that ran side by side, such as a round of a sweep, with one write.
     *
     * @return the launches as the journal has them, in which a routine launch of a large sweep names a packed log
     */
    public synchronized List<Launch> record(List<Launch> round) {
        if (round.isEmpty()) {
            return round;
        }
        recordedAny = true;
        unwritten.addAll(round);
        List<Launch> written = flush();
        if (!state.analysis(round.get(0).slot().step()).step().sweep()) {
            save(false);
        }
        return written;
    }

    /** Adds a finding from outside any launch; an error rejects the run. It is stored with the next write. */
    public synchronized void observe(Finding finding) {
        state.observe(finding);
    }

    /** Replaces what a step's launches were taken to show. */
    public synchronized void conclude(Step step, StepConclusion conclusion) {
        state.conclude(step.name(), conclusion);
        if (recordedAny && unwritten.isEmpty()) {
            save(false);
        }
    }

    /** The findings from outside any launch, with those of the steps' conclusions. */
    public synchronized List<Finding> observations() {
        return state.observations();
    }

    /** Adds doctor's findings, which are worth a run.json even if nothing is launched. */
    public synchronized void diagnose(List<Finding> findings) {
        state.diagnose(findings);
        diagnosed = true;
        // A resumed run may yet be refused, and must then be left as it was.
        if (begun.containsAll(state.stepNames())) {
            save(false);
        }
    }

    /**
     * Writes run.json for the last time; there is none if nothing was launched or diagnosed. A resume that was
     * refused, or came to no step, leaves it as it was.
     */
    public synchronized Optional<Run> finish(boolean complete) {
        reserve.release();
        boolean whole = flushIfThereIsRoom();
        boolean measured = !begun.isEmpty()
                && (!launches().isEmpty() || observations().stream().anyMatch(Finding::isError));
        boolean worthSaving = refused ? recordedAny : measured || (diagnosed && begun.containsAll(state.stepNames()));
        return worthSaving ? Optional.of(save(complete && whole && !refused)) : Optional.empty();
    }

    private List<Launch> launches() {
        return inherited.isEmpty() ? journal.launches() : inherited;
    }

    /** The failure was reported when it first came, and must not cost the results of the rounds before. */
    private boolean flushIfThereIsRoom() {
        try {
            flush();
            return true;
        } catch (ProblemException stillNoRoom) {
            return false;
        }
    }

    private List<Launch> flush() {
        if (unwritten.isEmpty()) {
            return List.of();
        }
        if (!unwritten.stream()
                .allMatch(launch -> announced.contains(launch.slot().step()))) {
            save(false);
        }
        StepAnalysis analysis = state.analysis(unwritten.get(0).slot().step());
        List<Launch> routine = RoutineLaunches.isLarge(analysis.step(), analysis.launches())
                ? RoutineLaunches.among(unwritten)
                : List.of();
        List<Path> routineLogs = logs.filesOf(routine);
        List<Launch> round = routine.isEmpty()
                ? List.copyOf(unwritten)
                : RoutineLaunches.shortened(
                        analysis.step(), unwritten, routine, logs.pack(routineLogs, journal.size()));
        int place = journal.size();
        journal.append(round, RawLogs::isPacked);
        unwritten.clear();
        for (Launch launch : round) {
            state.add(launch, place++);
        }
        logs.delete(routineLogs);
        return round;
    }

    private Run save(boolean complete) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw AtomicFile.cannotWrite(folder, e);
        }
        if (!inherited.isEmpty()) {
            journal.append(inherited, launch -> false);
            inherited = List.of();
        }
        Run run = state.toRun(complete, journal.launches());
        RunFile.write(folder, run);
        announced.addAll(begun);
        return run;
    }

    private ProblemException cannotResume(String reason) {
        refused = true;
        return ProblemException.failed(
                "cannot add to the run in " + folder + ": " + reason + ". Start a new run in another folder.");
    }
}
