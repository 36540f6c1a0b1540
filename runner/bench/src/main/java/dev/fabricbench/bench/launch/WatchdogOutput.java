package dev.fabricbench.bench.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fabricbench.remote.connection.OutputListener;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Hands a watchdog's output to the jobs that printed it, and its events to whoever waits for them. */
final class WatchdogOutput implements OutputListener {
    private final String host;
    private final Consumer<WatchdogEvent> events;
    private final EventSplitter splitter;
    private final Map<String, Job> jobs = new ConcurrentHashMap<>();
    private volatile String direct = "";

    /** Lines that arrive together are handed on together, since each handing may be a write to a log. */
    private final Map<String, StringBuilder> gathered = new HashMap<>();

    WatchdogOutput(String host, String step, Consumer<WatchdogEvent> events) {
        this.host = host;
        this.events = events;
        this.splitter = new EventSplitter(step, this::event, bytes -> gather(direct, bytes));
    }

    void expect(Job job, boolean writesDirectly) {
        jobs.put(job.name(), job);
        if (writesDirectly) {
            direct = job.name();
        }
    }

    void forgetJobs() {
        jobs.clear();
    }

    @Override
    public void output(Origin origin, byte[] bytes) {
        if (origin == Origin.STDOUT) {
            splitter.feed(bytes);
            deliver();
        }
    }

    @Override
    public void end(Origin origin) {
        report(WatchdogEvent.Kind.GONE, "", "");
    }

    private void event(String line) {
        String[] parts = line.split(" ", 3);
        String detail = parts.length > 2 ? parts[2] : "";
        switch (parts[0]) {
            case "line" -> gather(parts[1], detail + "\n");
            case "part" -> gather(parts[1], detail);
            default -> {
                deliver();
                report(WatchdogEvent.Kind.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1], detail);
            }
        }
    }

    private void gather(String job, String bytes) {
        gathered.computeIfAbsent(job, first -> new StringBuilder()).append(bytes);
    }

    private void deliver() {
        gathered.forEach((name, bytes) -> {
            Job job = jobs.get(name);
            if (job != null && !bytes.isEmpty()) {
                job.printed(bytes.toString().getBytes(ISO_8859_1));
                report(WatchdogEvent.Kind.OUTPUT, name, "");
            }
        });
        gathered.clear();
    }

    private void report(WatchdogEvent.Kind kind, String subject, String detail) {
        events.accept(new WatchdogEvent(host, kind, subject, detail, System.nanoTime()));
    }
}
