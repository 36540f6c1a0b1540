package dev.fabricbench.bench.schedule;

import java.util.List;
import java.util.Set;

/** Trials that run side by side, no two of them on one host. */
public record Round(List<ScheduledLaunch> trials) {
    public Round {
        trials = List.copyOf(trials);
        List<String> hosts =
                trials.stream().flatMap(scheduled -> scheduled.hosts().stream()).toList();
        if (Set.copyOf(hosts).size() < hosts.size()) {
            throw new IllegalArgumentException("the trials of a round share a host: " + hosts);
        }
    }

    public static Round of(ScheduledLaunch scheduled) {
        return new Round(List.of(scheduled));
    }
}
