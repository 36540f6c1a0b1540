package dev.fabricbench.remote.cancel;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Notices that this process stood still, as it does after Ctrl-Z or while a laptop sleeps. */
public final class Suspensions {
    private static final Duration TICK = Duration.ofSeconds(1);

    /** Shorter gaps between two ticks come from a busy machine. */
    private static final Duration SHORTEST = Duration.ofSeconds(5);

    private static @Nullable Suspensions ofThisProcess;

    private final LongSupplier millis;
    private long lastSeen;
    private Duration total = Duration.ZERO;

    /** Takes any long gap between two readings of the clock for a suspension. */
    public Suspensions(LongSupplier millis) {
        this.millis = millis;
        this.lastSeen = millis.getAsLong();
    }

    /** It reads the wall clock, since the monotonic one stands still while a machine sleeps. */
    public static synchronized Suspensions ofThisProcess() {
        if (ofThisProcess == null) {
            ofThisProcess = new Suspensions(System::currentTimeMillis);
            ofThisProcess.keepLooking();
        }
        return ofThisProcess;
    }

    /** How long the process has been suspended so far. The difference of two answers covers the time between them. */
    public synchronized Duration total() {
        long now = millis.getAsLong();
        Duration gap = Duration.ofMillis(now - lastSeen);
        lastSeen = now;
        if (gap.compareTo(SHORTEST) >= 0) {
            total = total.plus(gap);
        }
        return total;
    }

    private void keepLooking() {
        total();
        CompletableFuture.delayedExecutor(TICK.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::keepLooking);
    }
}
