package dev.fabricbench.bench.step;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.proof.RoundTraffic;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives each launch of a round its evidence, from one reading of the counters for all of them. */
final class RoundProver {
    private static final int LOOKS_WHILE_LAGGING = 8;

    /** Where counters never move, as in some virtual machines, waiting for them would slow every round. */
    private static final int MOST_VAIN_WAITS = 3;

    private final StepCounters counters;
    private final Duration counterLag;
    private final Cancellation cancellation;
    private int vainWaits;

    RoundProver(StepCounters counters, Duration counterLag, Cancellation cancellation) {
        this.counters = counters;
        this.counterLag = counterLag;
        this.cancellation = cancellation;
    }

    /** The evidence in the order of the launches. */
    List<Evidence> prove(List<EndedLaunch> launches, Set<String> lost) {
        counters.endRound(lost);
        RoundTraffic traffic = onceCountersHaveCaughtUp(launches);
        Map<Integer, List<Evidence.PortEvent>> events =
                counters.takePortEvents().stream().collect(groupingBy(event -> bearer(event, launches)));
        return IntStream.range(0, launches.size())
                .mapToObj(place ->
                        launches.get(place).evidence(traffic).withPortEvents(events.getOrDefault(place, List.of())))
                .toList();
    }

    private RoundTraffic onceCountersHaveCaughtUp(List<EndedLaunch> launches) {
        RoundTraffic traffic = traffic(launches);
        List<EndedLaunch> atFirst = ahead(launches, traffic);
        if (atFirst.isEmpty() || vainWaits >= MOST_VAIN_WAITS) {
            return traffic;
        }
        List<EndedLaunch> ahead = atFirst;
        for (int look = 0; look < LOOKS_WHILE_LAGGING && !ahead.isEmpty(); look++) {
            try {
                cancellation.sleep(counterLag.dividedBy(LOOKS_WHILE_LAGGING));
            } catch (CancelledException e) {
                break;
            }
            counters.readAgain(hosts(ahead));
            traffic = traffic(launches);
            ahead = ahead(ahead, traffic);
        }
        // Counters that have once been seen to lag are always waited for.
        vainWaits = ahead.size() < atFirst.size() ? Integer.MIN_VALUE : vainWaits + 1;
        return traffic;
    }

    private RoundTraffic traffic(List<EndedLaunch> launches) {
        return new RoundTraffic(
                counters.traffic(hosts(launches)),
                launches.stream().map(EndedLaunch::load).toList());
    }

    private static List<EndedLaunch> ahead(List<EndedLaunch> launches, RoundTraffic traffic) {
        return launches.stream()
                .filter(launch -> launch.outrunsCounters(traffic))
                .toList();
    }

    private static Set<String> hosts(List<EndedLaunch> launches) {
        return launches.stream()
                .flatMap(launch -> launch.load().hosts().stream())
                .map(ProbedHost::name)
                .collect(toSet());
    }

    /** Each event is recorded once: with a launch on its device, or else on its host, or else with the first. */
    private static int bearer(Evidence.PortEvent event, List<EndedLaunch> launches) {
        List<Integer> onHost = IntStream.range(0, launches.size())
                .filter(place -> launches.get(place).load().hosts().stream()
                        .anyMatch(host -> host.name().equals(event.host())))
                .boxed()
                .toList();
        return onHost.stream()
                .filter(place -> launches.get(place)
                        .load()
                        .path()
                        .deviceNames(List.of(event.host()))
                        .contains(event.device()))
                .findFirst()
                .orElse(onHost.isEmpty() ? 0 : onHost.get(0));
    }
}
