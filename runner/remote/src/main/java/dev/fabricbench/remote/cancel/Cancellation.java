package dev.fabricbench.remote.cancel;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tells all the threads of a run to stop. Once cancelled, it stays so. */
public final class Cancellation {
    /** Withdraws a listener. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private final CountDownLatch cancelled = new CountDownLatch(1);
    private final List<Runnable> listeners = new ArrayList<>();

    public void cancel() {
        List<Runnable> waiting;
        synchronized (listeners) {
            cancelled.countDown();
            waiting = List.copyOf(listeners);
            listeners.clear();
        }
        waiting.forEach(Runnable::run);
    }

    public boolean isCancelled() {
        return cancelled.getCount() == 0;
    }

    public void throwIfCancelled() {
        if (isCancelled()) {
            throw new CancelledException();
        }
    }

    /** Calls the listener once on cancellation, or now if that has happened. It must not block. */
    public Registration onCancel(Runnable listener) {
        synchronized (listeners) {
            if (!isCancelled()) {
                listeners.add(listener);
                return () -> withdraw(listener);
            }
        }
        listener.run();
        return () -> {};
    }

    /** Waits for the duration, or throws {@link CancelledException} as soon as the run is cancelled. */
    public void sleep(Duration duration) {
        try {
            if (cancelled.await(duration.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new CancelledException();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    private void withdraw(Runnable listener) {
        synchronized (listeners) {
            listeners.remove(listener);
        }
    }
}
