package dev.fabricbench.bench.report.content;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.Headlines;
import dev.fabricbench.bench.results.analysis.RailResults;
import dev.fabricbench.bench.results.reference.References;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One step's part of a run. */
public final class StepSection {
    private static final long SMALL_MESSAGE = 64;
    private static final long LARGE_MESSAGE = 64 << 10;

    private final Run run;
    private final String name;
    private final List<Measurement> measurements;
    private final List<RailResults> rails;

    private StepSection(Run run, String name) {
        this.run = run;
        this.name = name;
        this.measurements = run.measurements().stream()
                .filter(measurement -> measurement.step().equals(name) && !measurement.secondary())
                .toList();
        this.rails = run.step(name)
                .filter(Step::sweep)
                .map(sweep -> RailResults.of(run, sweep))
                .orElse(List.of());
    }

    /** The steps that launched anything, in the order they ran. */
    public static List<StepSection> of(Run run) {
        return Stream.concat(
                        run.tallies().stream().map(LaunchTally::step),
                        run.measurements().stream().map(Measurement::step))
                .distinct()
                .map(name -> new StepSection(run, name))
                .toList();
    }

    public String name() {
        return name;
    }

    /** The primary figures, at every size. */
    public List<Measurement> measurements() {
        return measurements;
    }

    public List<LaunchTally> tallies() {
        return run.tallies().stream().filter(tally -> tally.step().equals(name)).toList();
    }

    /** Empty unless it is a sweep. */
    public List<RailResults> rails() {
        return rails;
    }

    public Optional<StepConclusion> conclusion() {
        return Optional.ofNullable(run.conclusions().get(name));
    }

    /** By host, its leaf switch where that is known. */
    public Map<String, String> switches() {
        return conclusion().map(StepConclusion::switches).orElse(Map.of());
    }

    /** Its hosts, with those of one switch together. */
    public List<String> hostsBySwitch() {
        Map<String, String> switches = switches();
        return hosts().stream()
                .collect(groupingBy(host -> switches.getOrDefault(host, ""), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    public Optional<Step> step() {
        return run.steps().stream().filter(step -> step.name().equals(name)).findFirst();
    }

    public boolean isSweep() {
        return step().map(Step::sweep).orElse(false);
    }

    public List<String> hosts() {
        return step().map(Step::hosts)
                .orElseGet(() -> measurements.stream()
                        .flatMap(measurement -> measurement.hosts().stream())
                        .distinct()
                        .toList());
    }

    /** {@code imb on node1, node2}. */
    public String subtitle() {
        String tool = step().map(Step::tool)
                .or(() -> measurements.stream().map(Measurement::tool).findFirst())
                .orElse("a tool");
        return tool + " on " + (isSweep() ? "pairs of " : "") + Words.names(hosts());
    }

    public List<Measurement> headlines() {
        return Headlines.shown(measurements);
    }

    /** The measurements that were planned, without those that a search for a culprit added. */
    public List<Measurement> planned() {
        return measurements.stream()
                .filter(measurement -> !measurement.retest())
                .toList();
    }

    /** Its speedup over the baseline, unless it is the baseline or a path was contradicted. */
    public Optional<Comparison> comparison(Measurement measurement) {
        return run.comparisons().stream()
                .filter(comparison -> comparison.step().equals(name)
                        && comparison.path().equals(measurement.path())
                        && !measurement.retest()
                        && comparison.isAbout(measurement))
                .findFirst();
    }

    public Optional<Measurement> baseline(Comparison comparison) {
        return measurements.stream()
                .filter(measurement ->
                        measurement.path().equals(comparison.baseline()) && comparison.isAbout(measurement))
                .findFirst();
    }

    /** Published figures for the nodes' size, if they all have the same. */
    public List<String> references() {
        Set<String> hosts = Set.copyOf(hosts());
        List<String> sizes = run.nodes().stream()
                .filter(node -> hosts.contains(node.name()))
                .map(node -> requireNonNullElse(node.size(), ""))
                .distinct()
                .toList();
        if (sizes.size() != 1) {
            return List.of();
        }
        List<Measurement> shown =
                isSweep() ? rails.stream().map(rail -> rail.pairs().get(0)).toList() : measurements;
        return Headlines.of(shown).stream()
                .filter(StepSection::isAtPublishedSize)
                .flatMap(measurement -> References.beside(measurement, sizes.get(0)).stream())
                .distinct()
                .map(reference -> "Reference for " + reference.path() + " on " + sizes.get(0) + ": " + reference)
                .toList();
    }

    /** Latencies are published for the smallest messages, and bandwidths for large ones. */
    private static boolean isAtPublishedSize(Measurement measurement) {
        Long bytes = measurement.bytes();
        return bytes == null
                || (measurement.metric().equals(Metric.LATENCY) ? bytes <= SMALL_MESSAGE : bytes >= LARGE_MESSAGE);
    }
}
