package dev.fabricbench.bench.repair;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a run's launches show of its blamed nodes. They are read once, and only a few are kept for each node. */
final class TicketEvidence {
    private static final int SHOWN = 3;

    /** Launches whose figures can be compared. */
    private record Kind(String step, String path, Map<String, String> parameters, int hosts) {
        static Kind of(Launch launch) {
            Launch.Slot slot = launch.slot();
            return new Kind(
                    slot.step(), slot.path(), slot.parameters(), slot.hosts().size());
        }
    }

    private final Blame blame;
    private final Map<String, Map<Kind, List<Launch>>> worst = new HashMap<>();
    private final Map<Kind, Launch> best = new HashMap<>();
    private final Map<String, Map<List<String>, Evidence.PortEvent>> events = new HashMap<>();

    TicketEvidence(Blame blame, Iterable<Launch> launches) {
        this.blame = blame;
        for (Launch launch : launches) {
            launch.evidence().portEvents().forEach(this::add);
            if (launch.ending().outcome() != Launch.Outcome.INTERRUPTED) {
                add(launch);
            }
        }
    }

    /** The node's launches that fall furthest behind those of good nodes. Fewer hosts make a clearer case. */
    List<Launch> worstOf(String host) {
        return worst.getOrDefault(host, Map.of()).values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing((Launch launch) -> !isNamedLog(host, launch))
                        .thenComparingDouble(this::shareOfBest)
                        .thenComparingInt(launch -> launch.slot().hosts().size())
                        .thenComparing(Launch::raw))
                .limit(SHOWN)
                .toList();
    }

    /** The best launch of the same kind among nodes that are not blamed. */
    Optional<Launch> comparisonFor(Launch launch) {
        return Optional.ofNullable(best.get(Kind.of(launch)));
    }

    /** Each counter that grew, with all that it grew by. */
    List<Evidence.PortEvent> portEvents(String host) {
        return List.copyOf(events.getOrDefault(host, Map.of()).values());
    }

    private void add(Launch launch) {
        List<String> blamed = launch.slot().hosts().stream()
                .filter(blame.byHost()::containsKey)
                .toList();
        if (blamed.isEmpty() && launch.succeeded()) {
            best.merge(Kind.of(launch), launch, (old, next) -> speed(next) > speed(old) ? next : old);
        }
        blamed.stream().filter(host -> showsFaultOf(host, launch, blamed)).forEach(host -> {
            List<Launch> kept = worst.computeIfAbsent(host, unused -> new HashMap<>())
                    .computeIfAbsent(Kind.of(launch), unused -> new ArrayList<>());
            kept.add(launch);
            kept.sort(Comparator.comparing((Launch other) -> !isNamedLog(host, other))
                    .thenComparingDouble(TicketEvidence::speed));
            kept.subList(Math.min(SHOWN, kept.size()), kept.size()).clear();
        });
    }

    /** A launch with another bad node proves nothing of this one, unless one finding names both. */
    private boolean showsFaultOf(String host, Launch launch, List<String> blamed) {
        return isNamedLog(host, launch)
                || findings(host).stream()
                        .anyMatch(finding -> Set.copyOf(finding.hosts()).containsAll(blamed)
                                && (finding.devices().isEmpty()
                                        || finding.devices().stream()
                                                .anyMatch(launch.slot().devices()::contains)));
    }

    private boolean isNamedLog(String host, Launch launch) {
        return findings(host).stream().anyMatch(finding -> launch.raw().equals(finding.log()));
    }

    private List<Finding> findings(String host) {
        return blame.byHost().getOrDefault(host, List.of());
    }

    private void add(Evidence.PortEvent event) {
        if (blame.byHost().containsKey(event.host())) {
            events.computeIfAbsent(event.host(), unused -> new LinkedHashMap<>())
                    .merge(
                            List.of(event.device(), event.counter()),
                            event,
                            (old, next) -> new Evidence.PortEvent(
                                    next.host(),
                                    next.device(),
                                    next.counter(),
                                    old.grown() + next.grown(),
                                    next.total()));
        }
    }

    private double shareOfBest(Launch launch) {
        double reference = comparisonFor(launch).map(TicketEvidence::speed).orElse(0.0);
        return reference > 0 ? speed(launch) / reference : launch.succeeded() ? 1 : 0;
    }

    /** Higher is better, and a launch without a figure has 0. */
    private static double speed(Launch launch) {
        return launch.largestFigure()
                .map(sample -> sample.metric().speedup(sample.value(), 1))
                .orElse(0.0);
    }
}
