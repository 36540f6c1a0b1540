package dev.fabricbench.bench.watch;

import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads all nodes' counters for a while. A node that stops answering is a finding, and the others are watched on. */
public final class Watcher {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final Cancellation cancellation;
    private final Map<String, Finding> losses = new ConcurrentHashMap<>();
    private final Set<String> unreachable = ConcurrentHashMap.newKeySet();

    private record Probed(RemoteHost remote, Hardware hardware) {}

    public Watcher(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /**
     * Returns the averages over the whole time, or over the time until it was cancelled.
     *
     * @param live is given the rates of each interval
     */
    public WatchResult watch(List<RemoteHost> remotes, Duration duration, Consumer<WatchResult> live) {
        // Logging in takes some nodes longer than others, and all must be watched over the same time.
        List<Probed> probed = present(Parallel.map(
                remotes,
                remote -> attempt(remote.name(), () -> new Probed(remote, Hardware.probe(remote, cancellation)))));
        List<WatchedNode> nodes = present(Parallel.map(
                probed,
                node -> attempt(
                        node.remote().name(), () -> new WatchedNode(node.remote(), node.hardware(), cancellation))));
        long start = System.nanoTime();
        Duration watched = Duration.ZERO;
        try {
            while (watched.compareTo(duration) < 0 && !answering(nodes).isEmpty()) {
                cancellation.sleep(Collections.min(List.of(INTERVAL, duration.minus(watched))));
                Parallel.forEach(
                        answering(nodes),
                        node -> attempt(node.name(), () -> {
                            node.read(cancellation);
                            return node;
                        }));
                watched = Duration.ofNanos(System.nanoTime() - start);
                live.accept(WatchResult.of(activities(answering(nodes), WatchedNode::lately), watched, List.of()));
            }
        } catch (CancelledException e) {
            if (watched.isZero()) {
                throw e;
            }
        }
        List<NodeActivity> activities = activities(nodes, WatchedNode::activity);
        return WatchResult.of(
                activities,
                watched,
                Stream.of(
                                remotes.stream().flatMap(remote -> Stream.ofNullable(losses.get(remote.name()))),
                                FallBack.among(activities).stream(),
                                RailFindings.among(activities).stream())
                        .flatMap(Function.identity())
                        .toList());
    }

    public boolean reachedAll() {
        return unreachable.isEmpty();
    }

    private List<WatchedNode> answering(List<WatchedNode> nodes) {
        return nodes.stream().filter(node -> !losses.containsKey(node.name())).toList();
    }

    private static List<NodeActivity> activities(List<WatchedNode> nodes, Function<WatchedNode, NodeActivity> span) {
        return nodes.stream().filter(WatchedNode::hasRates).map(span).toList();
    }

    private <T> Optional<T> attempt(String host, Supplier<T> look) {
        try {
            return Optional.of(look.get());
        } catch (UnreachableException e) {
            unreachable.add(host);
            lose(host, e.reason(), Finding.error("node-unreachable", "The node cannot be reached.", e.fix()));
        } catch (ProblemException | CommandTimeoutException e) {
            lose(
                    host,
                    String.valueOf(e.getMessage()),
                    Finding.error("node-unexamined", "The node's counters cannot be read.", "Examine it with doctor."));
        }
        return Optional.empty();
    }

    private void lose(String host, String reason, Finding finding) {
        losses.put(host, finding.onHosts(List.of(host)).shownBy(List.of(reason)));
    }

    private static <T> List<T> present(List<Optional<T>> items) {
        return items.stream().flatMap(Optional::stream).toList();
    }
}
