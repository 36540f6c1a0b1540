package dev.fabricbench.bench.report.html;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.analysis.StepAnalysis;
import dev.fabricbench.bench.results.store.Journal;
import dev.fabricbench.bench.results.store.RawLogs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** The little that the page shows of a step's launches, gathered in one pass through the journal. */
final class LaunchDigest {
    private static final int MOST_LISTED = 200;

    /** For each adapter. */
    private static final int MOST_SCREENINGS = 20;

    private final List<Launch> troubled = new ArrayList<>();
    private final List<Launch> others = new ArrayList<>();
    private final Map<String, Launch> weakest = new TreeMap<>();
    private final Set<Launch.Slot> failed = new LinkedHashSet<>();
    private final Set<MeasurementKey> writtenOff = new HashSet<>();
    private final Optional<NodeTimeline> timeline;

    private LaunchDigest(Optional<NodeTimeline> timeline) {
        this.timeline = timeline;
    }

    /** By the name of the step. */
    static Map<String, LaunchDigest> of(RunContent content) {
        Map<String, LaunchDigest> digests = new HashMap<>();
        Set<String> blamed = content.standing().bad().keySet();
        content.sections()
                .forEach(section -> digests.put(
                        section.name(),
                        new LaunchDigest(Optional.of(section)
                                .filter(LaunchDigest::hasCourse)
                                .map(sweep -> new NodeTimeline(sweep, blamed)))));
        Run run = content.run();
        ObjIntConsumer<Launch> digest =
                (launch, place) -> Optional.ofNullable(digests.get(launch.slot().step()))
                        .filter(ofStep -> !run.setsAside(place, launch.slot().step()))
                        .ifPresent(ofStep -> ofStep.add(launch));
        // A routine launch may be the one that made up for a failure.
        if (content.sections().stream().anyMatch(LaunchDigest::hasCourse)
                || run.tallies().stream().anyMatch(tally -> tally.repeated() > 0)) {
            Journal.forEach(run.launches(), digest);
        } else {
            Journal.forEachNotable(run.launches(), digest);
        }
        return digests;
    }

    /** The few rounds that screen a large cluster are no course over time, and are not worth reading all its launches. */
    private static boolean hasCourse(StepSection section) {
        return section.isSweep()
                && (section.hosts().size() <= HeatMap.MOST_HOSTS_BY_PAIR
                        || section.rails().stream()
                                .anyMatch(rail -> rail.values().size()
                                        > MOST_SCREENINGS * section.hosts().size()));
    }

    /** The first few, with those that failed or are not proven before the others. */
    List<Launch> listed() {
        return Stream.concat(troubled.stream(), others.stream())
                .limit(MOST_LISTED)
                .toList();
    }

    /** Of each path, the launch whose proof the path's figures carry. */
    Collection<Launch> weakest() {
        return weakest.values();
    }

    /** What failed and was not made again with success. */
    Set<MeasurementKey> failed() {
        return Stream.concat(writtenOff.stream(), failed.stream().map(Launch.Slot::key))
                .collect(toSet());
    }

    Optional<NodeTimeline> timeline() {
        return timeline.filter(NodeTimeline::spansRounds);
    }

    private void add(Launch launch) {
        Proof proof = launch.evidence().proof();
        List<Launch> list = launch.succeeded() && proof == Proof.PROVEN ? others : troubled;
        if (list.size() < MOST_LISTED) {
            list.add(launch);
        }
        if (launch.succeeded() || proof == Proof.CONTRADICTED) {
            weakest.merge(launch.slot().path(), launch, (kept, next) -> isBetterExample(next, kept) ? next : kept);
        }
        if (launch.failed()) {
            failed.add(launch.slot().inRound(0));
            if (failed.size() > StepAnalysis.MOST_UNFINISHED) {
                Launch.Slot oldest = failed.iterator().next();
                failed.remove(oldest);
                writtenOff.add(oldest.key());
            }
        } else if (launch.succeeded() && !failed.isEmpty()) {
            failed.remove(launch.slot().inRound(0));
        }
        timeline.ifPresent(nodes -> nodes.add(launch));
    }

    /** A launch whose log was packed has lost its command and its counters. */
    private static boolean isBetterExample(Launch next, Launch kept) {
        int weaker = next.evidence().proof().compareTo(kept.evidence().proof());
        return weaker > 0 || (weaker == 0 && RawLogs.isPacked(kept) && !RawLogs.isPacked(next));
    }
}
