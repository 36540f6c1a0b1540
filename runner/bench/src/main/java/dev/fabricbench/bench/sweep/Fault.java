package dev.fabricbench.bench.sweep;

import java.util.List;

/**
 * What the readings of one rail have shown to be wrong.
 *
 * @param hosts those at fault
 * @param readings the launches that show it, retests included
 */
record Fault(Kind kind, Rail rail, List<String> hosts, List<Reading> readings, PassThreshold yardstick) {
    enum Kind {
        /** One host's adapter is slow with good partners. */
        NODE,
        /** Two good hosts are slow with each other. */
        LINK,
        /** Two hosts are slow with each other, and no third one can tell why. */
        PAIR,
        /** No pair on the rail is good. */
        FABRIC,
        /** More pairs are slow than can be retested. */
        CONGESTION
    }
}
