package dev.fabricbench.bench.launch;

/**
 * What a node's watchdog has reported.
 *
 * @param subject a round or a job, as {@code 7} or {@code 7.12.0}; what is said of a round holds for all its launches
 * @param nanos when it arrived
 */
record WatchdogEvent(String host, Kind kind, String subject, String detail, long nanos) {
    enum Kind {
        /** A job has printed something. */
        OUTPUT,
        /** A server listens on its port. */
        READY,
        /** A server was not started, because something else has its port. */
        TAKEN,
        EXIT,
        /** The node's own deadline has passed. */
        LATE,
        KILLED,
        SURVIVED,
        /** No process of the round is left, but for those that survived. */
        STOPPED,
        /** The watchdog's output has ended. */
        GONE
    }
}
