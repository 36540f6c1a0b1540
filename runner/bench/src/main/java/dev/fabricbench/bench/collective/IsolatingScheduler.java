package dev.fabricbench.bench.collective;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.schedule.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes the planned launches, and then the stages of the search on the path that went worst. */
final class IsolatingScheduler implements Scheduler {
    private final IsolatingSchedule schedule;
    private final Scheduler planned;
    private final List<Launch> ofAllHosts = new ArrayList<>();
    private final Deque<List<Integer>> rounds = new ArrayDeque<>();
    private final Map<Integer, GroupResult> results = new TreeMap<>();
    private final Map<List<String>, Integer> blocks = new HashMap<>();
    private NetworkPath path;
    private Stage stage = Stage.end();
    private @Nullable SearchFindings findings;

    IsolatingScheduler(IsolatingSchedule schedule, Scheduler planned) {
        this.schedule = schedule;
        this.planned = planned;
        this.path = schedule.planned().paths().get(0);
    }

    void resume(Launch earlier) {
        if (earlier.slot().retest()) {
            blocks.merge(earlier.slot().hosts(), earlier.slot().block(), Math::max);
        } else if (earlier.succeeded()) {
            ofAllHosts.add(earlier);
        }
    }

    @Override
    public Optional<Round> next() {
        if (findings == null) {
            Optional<Round> round = planned.next();
            if (round.isPresent()) {
                return round;
            }
            beginSearch();
        }
        return Optional.ofNullable(rounds.peek())
                .map(places -> new Round(places.stream()
                        .map(stage.groups()::get)
                        .map(group -> new ScheduledLaunch(path, blocks.merge(group, 1, Integer::sum), group, true))
                        .toList()));
    }

    @Override
    public void record(List<Launch> round) {
        if (findings == null) {
            planned.record(round);
            ofAllHosts.addAll(round);
        } else if (round.stream().allMatch(launch -> launch.succeeded() || launch.failed())) {
            List<Integer> places = rounds.remove();
            for (int index = 0; index < places.size(); index++) {
                results.put(places.get(index), GroupResult.of(round.get(index)));
            }
            if (rounds.isEmpty()) {
                enter(stage.then().apply(List.copyOf(results.values())));
            }
        }
    }

    @Override
    public Map<String, Long> launchesLeft() {
        return findings == null
                ? planned.launchesLeft()
                : Map.of(path.name(), rounds.stream().mapToLong(List::size).sum());
    }

    /** Where nothing works at all, the cause is the set-up, and the task fails as it does without a search. */
    @Override
    public List<Launch> failures() {
        boolean anyWorked = ofAllHosts.stream().anyMatch(launch -> launch.succeeded() && isOnPath(launch, path))
                || (findings != null && findings.search().anyWorked());
        return anyWorked ? List.of() : planned.failures();
    }

    @Override
    public Optional<StepConclusion> conclude() {
        return Optional.ofNullable(findings).map(known -> known.conclusion(rounds.isEmpty()));
    }

    private void beginSearch() {
        List<NetworkPath> paths = schedule.planned().paths();
        Optional<NetworkPath> bad = paths.stream()
                .filter(candidate -> failureOn(candidate).isPresent())
                .findFirst()
                .or(() -> paths.stream()
                        .filter(candidate -> schedule.missesExpectation().test(launchesOn(candidate)))
                        .findFirst());
        path = bad.orElse(path);
        List<String> hosts = schedule.planned().hosts();
        Map<String, String> leaves = new HashMap<>();
        hosts.forEach(host ->
                schedule.topology().leaf(host, path.devices(host).get(0)).ifPresent(leaf -> leaves.put(host, leaf)));
        Search search = new Search(hosts, leaves);
        findings = new SearchFindings(path.name(), hosts, leaves, failureOn(path), search);
        enter(search.start(bad.isPresent(), failureOn(path).isPresent()));
    }

    private void enter(Stage next) {
        stage = next;
        results.clear();
        rounds.addAll(next.rounds());
    }

    private Optional<GroupResult> failureOn(NetworkPath candidate) {
        return launchesOn(candidate).stream().filter(Launch::failed).findFirst().map(GroupResult::of);
    }

    private List<Launch> launchesOn(NetworkPath candidate) {
        return ofAllHosts.stream().filter(launch -> isOnPath(launch, candidate)).toList();
    }

    private static boolean isOnPath(Launch launch, NetworkPath path) {
        return launch.slot().path().equals(path.name());
    }
}
