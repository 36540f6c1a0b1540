package dev.fabricbench.bench.results.analysis;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.Proof;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A step's launches on one path: how many there were, and an example of each thing that went wrong. */
final class PathLaunches {
    /** What the user must hear of. */
    enum Trouble {
        CONTRADICTED(launch -> launch.evidence().proof() == Proof.CONTRADICTED),
        UNPROVEN(launch -> launch.succeeded()
                && launch.evidence().proof() == Proof.UNKNOWN
                && !launch.slot().key().spansOneNode()),
        FAILED(Launch::failed),
        IDLE_DEVICES(launch -> !IdleDevices.in(launch).isEmpty()),
        KILLED(launch -> launch.ending().killed()),
        SUSPECT(launch -> launch.ending().suspect() != null);

        @SuppressWarnings("ImmutableEnumChecker")
        private final Predicate<Launch> affects;

        Trouble(Predicate<Launch> affects) {
            this.affects = affects;
        }
    }

    /** The launches with one trouble. */
    static final class Affected {
        private final Launch first;
        private final Set<String> hosts = new LinkedHashSet<>();
        private int count;

        private Affected(Launch first) {
            this.first = first;
        }

        Launch first() {
            return first;
        }

        List<String> hosts() {
            return List.copyOf(hosts);
        }

        int count() {
            return count;
        }
    }

    /** Messages that differ only in a number could otherwise grow without end. */
    private static final int MOST_EXPLANATIONS = 200;

    private final Map<Trouble, Affected> troubles = new EnumMap<>(Trouble.class);
    private final Map<List<String>, Finding> explanations = new LinkedHashMap<>();
    private @Nullable Launch firstProven;
    private int launches;
    private double seconds;

    void add(Launch launch) {
        launches++;
        seconds += launch.ending().seconds();
        if (firstProven == null && launch.succeeded() && launch.evidence().proof() == Proof.PROVEN) {
            firstProven = launch;
        }
        for (Trouble trouble : Trouble.values()) {
            if (trouble.affects.test(launch)) {
                note(trouble, launch, 1, launch.slot().hosts());
            }
        }
        for (Finding finding : launch.findings()) {
            if (explanations.size() < MOST_EXPLANATIONS) {
                explanations.putIfAbsent(List.of(finding.code(), finding.message()), finding.inLog(launch.raw()));
            }
        }
    }

    /** A copy that has more launches. */
    PathLaunches and(List<Launch> more) {
        PathLaunches all = new PathLaunches();
        troubles.forEach((trouble, affected) -> all.note(trouble, affected.first, affected.count, affected.hosts));
        all.explanations.putAll(explanations);
        all.firstProven = firstProven;
        all.launches = launches;
        all.seconds = seconds;
        more.forEach(all::add);
        return all;
    }

    int count() {
        return launches;
    }

    Optional<Affected> with(Trouble trouble) {
        return Optional.ofNullable(troubles.get(trouble));
    }

    /** What the launches' output explains, once for those that went wrong alike. */
    Collection<Finding> explanations() {
        return explanations.values();
    }

    LaunchTally tally(String step, String path, int repeated) {
        Optional<Launch> weakest = with(Trouble.CONTRADICTED)
                .or(() -> with(Trouble.UNPROVEN))
                .map(Affected::first)
                .or(() -> Optional.ofNullable(firstProven));
        return new LaunchTally(
                step,
                path,
                launches,
                with(Trouble.FAILED).map(Affected::count).orElse(0),
                repeated,
                seconds,
                weakest.map(launch -> launch.evidence().proof()).orElse(Proof.UNKNOWN),
                weakest.map(launch -> new LaunchTally.Example(launch.evidence().lineWithRoutes(), launch.raw()))
                        .orElse(null),
                with(Trouble.FAILED)
                        .map(Affected::first)
                        .map(launch -> new LaunchTally.Example(
                                launch.findings().stream().map(Finding::message).collect(joining(" ")), launch.raw()))
                        .orElse(null));
    }

    private void note(Trouble trouble, Launch first, int count, Collection<String> hosts) {
        Affected affected = troubles.computeIfAbsent(trouble, none -> new Affected(first));
        affected.count += count;
        affected.hosts.addAll(hosts);
    }
}
