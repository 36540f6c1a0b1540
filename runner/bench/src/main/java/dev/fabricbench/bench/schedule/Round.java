package dev.fabricbench.bench.schedule;

import java.util.List;

/** Launches that run side by side. Several may be on one host, and even on one device, as in an incast. */
public record Round(List<ScheduledLaunch> launches) {
    public Round {
        launches = List.copyOf(launches);
    }

    public static Round of(ScheduledLaunch scheduled) {
        return new Round(List.of(scheduled));
    }
}
