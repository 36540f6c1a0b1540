package dev.fabricbench.engine.executor;

import dev.fabricbench.remote.terminal.Colour;
import dev.fabricbench.remote.terminal.Terminal;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;

/** Counts what happened on each host, and knows which hosts are out of the run. */
public final class Recap {
    enum Counter {
        OK(Colour.OK),
        CHANGED(Colour.CHANGED),
        UNREACHABLE(Colour.FAILED),
        FAILED(Colour.FAILED),
        SKIPPED(Colour.SKIPPED),
        RESCUED(Colour.OK),
        IGNORED(Colour.WARNING);

        private final Colour ink;

        Counter(Colour ink) {
            this.ink = ink;
        }
    }

    private final Map<String, Map<Counter, Integer>> counts = new TreeMap<>();
    private final Set<String> failed = ConcurrentHashMap.newKeySet();
    private final Set<String> unreachable = ConcurrentHashMap.newKeySet();

    private volatile Set<String> excused = Set.of();

    public boolean anyFailed() {
        return !excused.containsAll(failed);
    }

    /** As in Ansible, the last play decides the exit code, so hosts that it rescued count as failed only if another follows. */
    void excuse(List<String> hosts) {
        excused = Set.copyOf(hosts);
    }

    public boolean anyUnreachable() {
        return !unreachable.isEmpty();
    }

    synchronized void count(String host, Counter counter) {
        counts.computeIfAbsent(host, unused -> new EnumMap<>(Counter.class)).merge(counter, 1, Integer::sum);
    }

    void markFailed(String host) {
        failed.add(host);
    }

    void markUnreachable(String host) {
        unreachable.add(host);
    }

    void forgive(String host) {
        failed.remove(host);
        unreachable.remove(host);
    }

    boolean isUnreachable(String host) {
        return unreachable.contains(host);
    }

    boolean isOut(String host) {
        return failed.contains(host) || unreachable.contains(host);
    }

    synchronized void show(Terminal screen) {
        screen.heading("PLAY RECAP");
        counts.forEach((host, own) -> {
            boolean wentWrong = own.containsKey(Counter.FAILED) || own.containsKey(Counter.UNREACHABLE);
            Colour ink = wentWrong ? Colour.FAILED : own.containsKey(Counter.CHANGED) ? Colour.CHANGED : Colour.OK;
            StringBuilder line = new StringBuilder(screen.paint(ink, StringUtils.rightPad(host, 26))).append(" :");
            for (Counter counter : Counter.values()) {
                String number =
                        StringUtils.rightPad(own.getOrDefault(counter, 0).toString(), 4);
                line.append(' ')
                        .append(screen.paint(
                                own.containsKey(counter) ? counter.ink : Colour.PLAIN,
                                counter.name().toLowerCase(Locale.ROOT) + "=" + number));
            }
            screen.styled(line.toString());
        });
        screen.styled("");
    }
}
