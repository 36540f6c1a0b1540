package dev.fabricbench.cli;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the heap in proportion to what is alive in it. The JVM sizes it by the machine's memory
 * instead, and a jar cannot carry the option that would stop that.
 */
final class HeapKeeper {
    private static final long ALLOWANCE = 96L << 20;
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private HeapKeeper() {}

    static void start() {
        Thread thread = new Thread(HeapKeeper::watch, "heap");
        thread.setDaemon(true);
        thread.start();
    }

    /** The allowance grows with what is alive, so that collecting stays a constant share of the work. */
    private static void watch() {
        long alive = 0;
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(INTERVAL.toNanos());
            if (used() > alive + Math.max(ALLOWANCE, alive)) {
                System.gc();
                alive = used();
            }
        }
    }

    private static long used() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }
}
