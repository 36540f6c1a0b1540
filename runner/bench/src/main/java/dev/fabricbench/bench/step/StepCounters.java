package dev.fabricbench.bench.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.fabric.CounterSnapshot;
import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PortHealth;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.launch.LaunchFailure;
import dev.fabricbench.bench.proof.HostTraffic;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The counters of a step's hosts from round to round. The reading after one round serves as that before the next. */
final class StepCounters {
    /** An older reading no longer tells whether the links are idle. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    private final Map<String, ProbedHost> hosts = new LinkedHashMap<>();
    private final Map<String, Set<Device>> watched = new ConcurrentHashMap<>();
    private final Cancellation cancellation;
    private final Map<String, Counters> latest = new ConcurrentHashMap<>();
    private final Map<String, Counters> beforeRound = new HashMap<>();
    private final Map<String, CounterSnapshot> lastReported = new HashMap<>();

    /** Each attempt to reach these would hold up a round, so they are left alone until a launch needs them. */
    private final Set<String> unreadable = ConcurrentHashMap.newKeySet();

    private final List<Evidence.PortEvent> unrecorded = new ArrayList<>();
    private long readAt = System.nanoTime();

    StepCounters(List<ProbedHost> all, List<NetworkPath> paths, Cancellation cancellation) {
        this.cancellation = cancellation;
        all.forEach(host -> hosts.put(host.name(), host));
        paths.forEach(path -> watch(path, path.devicesByHost().keySet()));
    }

    /** Has the link and error counters of the path's devices reported from now on. */
    void watch(NetworkPath path, Collection<String> on) {
        on.forEach(host ->
                watched.computeIfAbsent(host, first -> new LinkedHashSet<>()).addAll(path.devices(host)));
    }

    /** Takes the readings before a round on these hosts, and returns why some could not be taken. */
    Map<String, LaunchFailure> beginRound(Set<String> needed) {
        unreadable.removeAll(needed);
        if (System.nanoTime() - readAt > FRESH.toNanos()) {
            latest.keySet().removeAll(needed);
        }
        Map<String, LaunchFailure> failures = read(hosts.keySet().stream()
                .filter(host -> !latest.containsKey(host))
                .toList());
        beforeRound.clear();
        beforeRound.putAll(latest);
        latest.forEach((host, reading) -> lastReported.putIfAbsent(host, reading.second()));
        return failures;
    }

    /** Reads all hosts, those that sat the round out too, so that no link goes down unseen. */
    void endRound(Set<String> lost) {
        unreadable.addAll(lost);
        latest.clear();
        read(hosts.keySet());
    }

    void readAgain(Collection<String> some) {
        read(some);
    }

    /** Has the next round begin with new readings. */
    void forget() {
        latest.clear();
        unreadable.clear();
    }

    /** Of those hosts that could be read both before and after the round. */
    Map<String, HostTraffic> traffic(Set<String> of) {
        return of.stream()
                .filter(host -> beforeRound.containsKey(host) && latest.containsKey(host))
                .collect(toMap(
                        host -> host,
                        host -> HostTraffic.between(
                                host(host), requireNonNull(beforeRound.get(host)), requireNonNull(latest.get(host)))));
    }

    /** What has grown since this was last asked. */
    List<Evidence.PortEvent> takePortEvents() {
        List<Evidence.PortEvent> events = new ArrayList<>(unrecorded);
        unrecorded.clear();
        hosts.forEach((name, host) -> {
            Counters reading = latest.get(name);
            CounterSnapshot earlier = reading == null ? null : lastReported.put(name, reading.second());
            if (reading != null && earlier != null) {
                PortHealth health = new PortHealth(earlier, reading.second());
                watched.getOrDefault(name, Set.of()).forEach(device -> events.addAll(health.events(host, device)));
            }
        });
        return events;
    }

    /** Takes back the events of a launch that will not be recorded. */
    void reportAgain(List<Evidence.PortEvent> events) {
        unrecorded.addAll(events);
    }

    private Map<String, LaunchFailure> read(Collection<String> some) {
        Map<String, LaunchFailure> failures = new ConcurrentHashMap<>();
        Parallel.forEach(
                some.stream().filter(host -> !unreadable.contains(host)).toList(), host -> {
                    try {
                        latest.put(host, readWhenSettled(host(host)));
                    } catch (UnreachableException e) {
                        failures.put(host, LaunchFailure.lost(e));
                    } catch (ProblemException | CommandTimeoutException e) {
                        failures.put(host, LaunchFailure.unusable(host, String.valueOf(e.getMessage())));
                    } catch (CancelledException e) {
                        // This shows in the launches, which must still be recorded.
                    }
                });
        unreadable.addAll(failures.keySet());
        readAt = System.nanoTime();
        return failures;
    }

    /** The last bytes of a launch, or a driver's late refresh, can fall into one pause. Other traffic fills the next. */
    private Counters readWhenSettled(ProbedHost host) {
        Counters reading = Counters.read(host.remote(), cancellation);
        Set<Device> devices = watched.getOrDefault(host.name(), Set.of());
        boolean busy = HostTraffic.inPause(host, reading).stream()
                .anyMatch(idle ->
                        devices.stream().anyMatch(device -> device.name().equals(idle.device())));
        return busy ? Counters.read(host.remote(), cancellation) : reading;
    }

    private ProbedHost host(String name) {
        return requireNonNull(hosts.get(name), name);
    }
}
