package dev.fabricbench.bench.schedule;

import dev.fabricbench.bench.results.Launch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a list of rounds in order, without the launches that a resumed run has made well already. */
public final class FixedRounds implements Scheduler {
    private final Deque<Round> left = new ArrayDeque<>();
    private final Set<String> workingPaths = new HashSet<>();
    private final List<Launch> failures = new ArrayList<>();

    public FixedRounds(Stream<Round> rounds, Iterable<Launch> earlier) {
        List<Launch.Slot> filled = new ArrayList<>();
        earlier.forEach(launch -> {
            if (launch.succeeded()) {
                filled.add(launch.slot());
            }
        });
        rounds.map(round -> round.launches().stream()
                        .filter(scheduled -> filled.stream().noneMatch(scheduled::fills))
                        .toList())
                .filter(open -> !open.isEmpty())
                .forEach(open -> left.add(new Round(open)));
    }

    @Override
    public Optional<Round> next() {
        return givesUp() ? Optional.empty() : Optional.ofNullable(left.poll());
    }

    @Override
    public void record(List<Launch> round) {
        round.stream()
                .filter(Launch::succeeded)
                .forEach(launch -> workingPaths.add(launch.slot().path()));
        round.stream().filter(Launch::failed).forEach(failures::add);
    }

    @Override
    public Map<String, Long> launchesLeft() {
        return Round.launchesByPath(left);
    }

    @Override
    public List<Launch> failures() {
        return List.copyOf(failures);
    }

    /** One failure on a path that has worked may be chance. A second, one on a path that never has, or a cut is not. */
    private boolean givesUp() {
        return failures.size() > 1
                || failures.stream()
                        .anyMatch(launch -> !workingPaths.contains(launch.slot().path()) || isCutOff(launch));
    }

    static boolean isCutOff(Launch launch) {
        return launch.findings().stream().anyMatch(finding -> finding.code().equals("node-cut-off"));
    }
}
