package dev.fabricbench.engine.output;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.terminal.Terminal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Shows how long a slow task has been running, and on which hosts: each second on a terminal, else now and then. */
public final class Heartbeat implements AutoCloseable {
    private static final long STATUS_AFTER_SECONDS = 2;
    private static final long PLAIN_LINE_EVERY_SECONDS = 15;
    private static final int MOST_HOSTS = 4;

    /** A task under way on a host. */
    public final class Activity implements AutoCloseable {
        private final String title;
        private final String host;
        private final long started = System.nanoTime();
        private volatile long lastSeen = started;

        private Activity(String title, String host) {
            this.title = title;
            this.host = host;
        }

        /** Notes that the task has just printed something, which is sign of life enough. */
        public void seen() {
            lastSeen = System.nanoTime();
        }

        @Override
        public void close() {
            running.remove(this);
        }
    }

    private final Terminal screen;
    private final Set<Activity> running = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> beating;

    public Heartbeat(Terminal screen) {
        this.screen = screen;
        beating = timer.scheduleWithFixedDelay(this::beat, 1, 1, TimeUnit.SECONDS);
    }

    public Activity begin(String title, String host) {
        Activity activity = new Activity(title, host);
        running.add(activity);
        return activity;
    }

    @Override
    public synchronized void close() {
        beating.cancel(false);
        timer.shutdown();
        screen.eraseStatus();
    }

    private synchronized void beat() {
        running.stream()
                .min(Comparator.comparingLong(activity -> activity.started))
                .ifPresent(oldest -> {
                    if (screen.hasStatusLine() && secondsSince(oldest.lastSeen) >= STATUS_AFTER_SECONDS) {
                        screen.status(describe(oldest));
                    } else if (secondsSince(oldest.lastSeen) >= PLAIN_LINE_EVERY_SECONDS) {
                        screen.progress(describe(oldest));
                        running.forEach(Activity::seen);
                    }
                });
    }

    private String describe(Activity oldest) {
        List<String> hosts = running.stream()
                .filter(activity -> activity.title.equals(oldest.title))
                .map(activity -> activity.host)
                .sorted()
                .toList();
        long seconds = secondsSince(oldest.started);
        return String.format(
                Locale.ROOT,
                "running for %d:%02d on %s%s: %s",
                seconds / 60,
                seconds % 60,
                hosts.stream().limit(MOST_HOSTS).collect(joining(", ")),
                hosts.size() > MOST_HOSTS ? " and " + (hosts.size() - MOST_HOSTS) + " more" : "",
                oldest.title);
    }

    private static long secondsSince(long nanos) {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - nanos);
    }
}
