package dev.fabricbench.bench.schedule;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Launches that run side by side. Several may be on one host, and even on one device, as in an incast. */
public record Round(List<ScheduledLaunch> launches) {
    public Round {
        launches = List.copyOf(launches);
    }

    public static Round of(ScheduledLaunch scheduled) {
        return new Round(List.of(scheduled));
    }

    public static Map<String, Long> launchesByPath(Collection<Round> rounds) {
        return rounds.stream()
                .flatMap(round -> round.launches().stream())
                .collect(groupingBy(scheduled -> scheduled.path().name(), counting()));
    }
}
