package dev.fabricbench.bench.sweep.isolation;

import java.util.List;

/**
 * What the readings of one rail have shown to be wrong, or have left in doubt.
 *
 * @param subjects the hosts or switches that it is about
 * @param readings the launches that show it, good ones and retests included
 */
record Fault(Kind kind, Rail rail, List<String> subjects, List<Reading> readings, PassThreshold threshold) {
    enum Kind {
        /** One host's adapter is slow with good partners. */
        NODE,
        /** One host is slow some of the time with partners that it is good with at others. */
        INTERMITTENT,
        /** One host's rails are good one by one, and slow together. */
        HOST_LIMIT,
        /** Two good hosts are slow with each other. */
        LINK,
        /** Two hosts are slow with each other, and no third one can tell why. */
        PAIR,
        /** Hosts are always good with some partners and always slow with others. */
        ROUTES,
        /** Pairs are slow through one leaf switch. */
        SWITCH,
        /** The rail is slow as a whole, also for a pair alone. */
        FABRIC,
        /** Pairs are slow side by side, and good alone. */
        CONGESTION,
        /** Traffic that is not ours has kept pairs from being measured. */
        OTHER_TRAFFIC,
        /** The retests have neither blamed nor cleared some hosts. */
        SUSPECT,
        /** Pairs have no reading on a proven path. */
        UNPROVEN,
        /** Slow readings that did not repeat, and are too many for chance. */
        SCATTERED,
        /** Slow readings that did not repeat, and are no more than chance gives. */
        DIPS;

        boolean blamesOneHost() {
            return this == NODE || this == INTERMITTENT || this == HOST_LIMIT;
        }
    }

    /** Where its first host stands in the play. A fault of no host comes before all. */
    int place() {
        return subjects.isEmpty() ? -1 : rail.hosts().indexOf(subjects.get(0));
    }

    List<Reading> slow() {
        return readings.stream().filter(reading -> !threshold.passes(reading)).toList();
    }
}
