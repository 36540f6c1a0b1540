package dev.fabricbench.bench.sweep;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Scheduler;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.sweep.isolation.Retest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A sweep under way: it screens, finds out how many rails the hosts can feed, and retests until nothing is in doubt. */
final class SweepScheduler implements Scheduler {
    /** If nothing has worked in so many rounds, no node is to blame. */
    private static final int HOPELESS_ROUNDS = 3;

    /** What is still in doubt after so many stays so. */
    private static final int MOST_RETEST_ROUNDS = 400;

    private static final int MANY_WAITING = 128;

    private final Sweep sweep;
    private final SweepLog log;
    private final Screening screening;
    private final HostMemoryRetests hostMemory;
    private final Map<String, RailsAtOnce> widths = new HashMap<>();
    private final List<Launch> failures = new ArrayList<>();
    private final List<Retest> waiting = new ArrayList<>();
    private int failedRounds;
    private int retestRounds;
    private boolean screened;

    SweepScheduler(Sweep sweep, long seed) {
        this.sweep = sweep;
        this.log = new SweepLog(sweep);
        this.hostMemory = new HostMemoryRetests(sweep, log);
        sweep.cluster()
                .layouts()
                .forEach(layout -> widths.put(layout.whole().name(), new RailsAtOnce(layout, sweep, log)));
        this.screening = new Screening(
                sweep, log, () -> sweep.turns(seed, layout -> width(layout).most()));
    }

    /** Takes the launches of an earlier run, round by round. Those that failed are made again. */
    void resume(Iterable<Launch> earlier) {
        List<Launch> round = new ArrayList<>();
        for (Launch launch : earlier) {
            if (!round.isEmpty() && round.get(0).slot().round() != launch.slot().round()) {
                enter(round, true);
                round = new ArrayList<>();
            }
            round.add(launch);
            if (launch.slot().round() == 0) {
                enter(round, true);
                round = new ArrayList<>();
            }
        }
        if (!round.isEmpty()) {
            enter(round, true);
        }
    }

    @Override
    public Optional<Round> next() {
        if (isHopeless()) {
            return Optional.empty();
        }
        Optional<Round> round = sweep.cluster().layouts().stream()
                .flatMap(layout -> width(layout).probe().stream())
                .findFirst()
                .or(screening::next);
        if (round.isPresent()) {
            return round;
        }
        screened = true;
        Optional<Round> retests = retestRounds < MOST_RETEST_ROUNDS ? retests() : Optional.empty();
        if (retests.isPresent()) {
            retestRounds++;
            return retests;
        }
        return screening.catchUp().or(hostMemory::next);
    }

    @Override
    public void record(List<Launch> round) {
        enter(round, false);
        if (!log.anySucceeded()) {
            failedRounds++;
            round.stream().filter(Launch::failed).limit(1).forEach(failures::add);
        }
    }

    @Override
    public Map<String, Long> launchesLeft() {
        return screening.launchesLeft();
    }

    @Override
    public Optional<Duration> timeLeft() {
        return screening.timeLeft();
    }

    /** In a sweep a failed launch is a result, unless there is no other. */
    @Override
    public List<Launch> failures() {
        return log.anySucceeded() ? List.of() : List.copyOf(failures);
    }

    @Override
    public Optional<StepConclusion> conclude() {
        List<Finding> narrowed = sweep.cluster().layouts().stream()
                .flatMap(layout -> width(layout).finding().stream())
                .toList();
        return Optional.of(
                new SweepConclusion(sweep, log, log.analyse(), hostMemory).draw(screened && !isHopeless(), narrowed));
    }

    /** Analysing a large sweep takes longer than a round, so the repeats of many dips are made without it. */
    private Optional<Round> retests() {
        waiting.removeIf(retest -> retest.company() != Retest.Company.MANY);
        if (waiting.size() > MANY_WAITING) {
            Optional<Round> round = new RetestRound(sweep, log, this::runsWith).of(waiting);
            if (round.isPresent()) {
                return round;
            }
        }
        waiting.clear();
        waiting.addAll(log.analyse().retests());
        return new RetestRound(sweep, log, this::runsWith).of(waiting);
    }

    private void enter(List<Launch> round, boolean earlier) {
        if (hostMemory.takes(round, earlier)) {
            return;
        }
        log.enter(round, earlier);
        screening.count(round);
        for (RailLayout layout : sweep.cluster().layouts()) {
            if (width(layout).narrowsAfter(round)) {
                log.startAgain(layout);
                screening.startAgain();
            }
        }
    }

    private boolean isHopeless() {
        long pairsOfARound = Math.min(
                sweep.cluster().hosts().size() / 2, sweep.design().pairing().concurrent());
        long roundsOfATurn = (sweep.cluster().hosts().size() / 2 + pairsOfARound - 1) / pairsOfARound;
        return !log.anySucceeded()
                && failedRounds
                        >= HOPELESS_ROUNDS
                                * roundsOfATurn
                                * sweep.cluster().layouts().size();
    }

    private List<Rail> runsWith(Rail rail) {
        return sweep.cluster().layouts().stream()
                .flatMap(layout -> layout.groups(width(layout).most()).stream())
                .filter(group -> group.contains(rail))
                .findFirst()
                .orElseThrow();
    }

    private RailsAtOnce width(RailLayout layout) {
        return requireNonNull(widths.get(layout.whole().name()));
    }
}
