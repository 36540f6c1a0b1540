package dev.fabricbench.bench.schedule;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.results.Launch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works through a matrix. A setting that does not work costs its own combination, and not the others. */
final class MatrixScheduler implements Scheduler {
    /** If so many fail before any has worked, the fault is not in the settings. */
    private static final int MOST_FAILURES_AT_FIRST = 3;

    private final List<ScheduledLaunch> left;
    private final Set<Entry> working = new HashSet<>();
    private final Set<Entry> failedOnce = new HashSet<>();
    private final List<Launch> failures = new ArrayList<>();
    private boolean givenUp;

    private record Entry(String path, Map<String, String> parameters) {
        static Entry of(Launch launch) {
            return new Entry(launch.slot().path(), launch.slot().parameters());
        }

        static Entry of(ScheduledLaunch scheduled) {
            return new Entry(scheduled.path().name(), scheduled.combination().values());
        }
    }

    MatrixScheduler(Stream<ScheduledLaunch> planned, Iterable<Launch> earlier) {
        Set<Map.Entry<Entry, Integer>> filled = new HashSet<>();
        for (Launch launch : earlier) {
            if (launch.succeeded()) {
                working.add(Entry.of(launch));
                filled.add(Map.entry(Entry.of(launch), launch.slot().block()));
            }
        }
        this.left = new ArrayList<>(
                planned.filter(scheduled -> !filled.contains(Map.entry(Entry.of(scheduled), scheduled.block())))
                        .toList());
    }

    @Override
    public Optional<Round> next() {
        return givenUp || left.isEmpty() ? Optional.empty() : Optional.of(Round.of(left.remove(0)));
    }

    @Override
    public void record(List<Launch> round) {
        for (Launch launch : round) {
            if (launch.succeeded()) {
                working.add(Entry.of(launch));
            } else if (launch.failed()) {
                fail(launch);
            }
        }
    }

    /** One failure of a combination that has worked may be chance. */
    private void fail(Launch launch) {
        Entry entry = Entry.of(launch);
        failures.add(launch);
        if (!failedOnce.add(entry) || !working.contains(entry)) {
            left.removeIf(scheduled -> Entry.of(scheduled).equals(entry));
        }
        givenUp = (working.isEmpty() && failures.size() >= MOST_FAILURES_AT_FIRST) || FixedRounds.isCutOff(launch);
    }

    @Override
    public Map<String, Long> launchesLeft() {
        return left.stream().collect(groupingBy(scheduled -> scheduled.path().name(), counting()));
    }

    @Override
    public List<Launch> failures() {
        return List.copyOf(failures);
    }
}
