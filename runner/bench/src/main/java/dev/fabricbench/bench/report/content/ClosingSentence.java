package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.Headlines;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The sentence that a report ends on.
 *
 * @param claim the speedup, or without one the value, and its uncertainty
 * @param basis the absolute values, the launches and the proof
 */
public record ClosingSentence(String claim, String basis) {
    /** A metric of the user's own comes before them all. */
    private static final List<Metric> MOST_TELLING_FIRST =
            List.of(Metric.BANDWIDTH, Metric.TIME, Metric.LATENCY, Metric.MESSAGE_RATE);

    private static final Map<Metric, String> VERBS =
            Map.of(Metric.BANDWIDTH, "moved data", Metric.LATENCY, "answered", Metric.MESSAGE_RATE, "sent messages");

    /** None where it would draw the eye from the verdict: after a sweep, or a rejection. */
    public static List<ClosingSentence> afterVerdict(RunContent content) {
        return content.hasSweep() || content.run().verdict() == Verdict.REJECT ? List.of() : of(content);
    }

    /** One for each path that was compared on the run's most telling figure; else one for that figure itself. */
    public static List<ClosingSentence> of(RunContent content) {
        List<StepSection> chapters = content.sections().stream()
                .filter(chapter -> !chapter.isSweep())
                .sorted(Comparator.comparingLong(ClosingSentence::largestBandwidthMessage)
                        .reversed())
                .toList();
        List<Metric> metrics = Stream.concat(
                        chapters.stream()
                                .flatMap(chapter -> chapter.planned().stream())
                                .map(Measurement::metric)
                                .filter(metric -> !Metric.STANDARD.contains(metric)),
                        MOST_TELLING_FIRST.stream())
                .distinct()
                .toList();
        return Stream.<BiFunction<StepSection, List<Measurement>, List<ClosingSentence>>>of(
                        ClosingSentence::compared, ClosingSentence::alone)
                .flatMap(wording -> metrics.stream()
                        .flatMap(metric ->
                                chapters.stream().map(chapter -> wording.apply(chapter, lead(chapter, metric)))))
                .filter(takeaways -> !takeaways.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The bandwidth of small messages says little, whichever step came first. */
    private static long largestBandwidthMessage(StepSection chapter) {
        return lead(chapter, Metric.BANDWIDTH).stream()
                .map(Measurement::bytes)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(0L);
    }

    /** The last figure of a metric, on every path: that is the most ranks, and the warm run of a query. */
    private static List<Measurement> lead(StepSection chapter, Metric metric) {
        List<Measurement> usable = Headlines.of(chapter.planned()).stream()
                .filter(measurement -> measurement.metric().equals(metric) && measurement.proof() != Proof.CONTRADICTED)
                .toList();
        int mostHosts = usable.stream()
                .mapToInt(measurement -> measurement.hosts().size())
                .max()
                .orElse(0);
        // A matrix's figures come in a shuffled order, so there those on the most nodes stand for it.
        List<Measurement> last = usable.stream()
                .filter(measurement -> measurement.parameters().isEmpty()
                        ? measurement
                                .figure()
                                .equals(usable.get(usable.size() - 1).figure())
                        : measurement.hosts().size() == mostHosts
                                && measurement
                                        .benchmark()
                                        .equals(usable.get(usable.size() - 1).benchmark()))
                .toList();
        // Of a matrix, only the combination with the best value.
        return last.stream()
                .max(Comparator.comparingDouble(measurement -> metric.speedup(measurement.median(), 1)))
                .map(best -> last.stream()
                        .filter(measurement -> measurement.parameters().equals(best.parameters())
                                && measurement.figure().equals(best.figure()))
                        .toList())
                .orElse(last);
    }

    private static List<ClosingSentence> compared(StepSection chapter, List<Measurement> paths) {
        return paths.stream()
                .flatMap(measurement -> chapter
                        .comparison(measurement)
                        .flatMap(comparison ->
                                chapter.baseline(comparison).map(baseline -> of(comparison, measurement, baseline)))
                        .stream())
                .toList();
    }

    private static ClosingSentence of(Comparison comparison, Measurement measurement, Measurement baseline) {
        String doubt = comparison
                .interval()
                .map(interval -> "95% interval " + Words.span(interval)
                        + (interval.contains(1) ? ", so no difference is shown" : ""))
                .orElse("no interval under " + Medians.FEWEST_FOR_INTERVAL + " launches");
        int launches = measurement.launches().size();
        String counts = launches == baseline.launches().size()
                ? Words.count(launches, "launch") + " each"
                : launches + " and " + baseline.launches().size() + " launches";
        String unproven = Stream.of(measurement, baseline)
                .filter(one -> one.proof() != Proof.PROVEN)
                .map(Measurement::path)
                .collect(joining(" and "));
        return new ClosingSentence(
                subject(measurement) + " " + verb(measurement) + " " + Words.times(comparison.speedup())
                        + " as fast as " + baseline.path() + " (" + doubt + ")",
                ResultTables.value(measurement) + " against " + ResultTables.value(baseline) + " in "
                        + measurement.figure() + ", medians of " + counts + ", "
                        + (unproven.isEmpty() ? "both paths proven" : unproven + " not proven"));
    }

    private static List<ClosingSentence> alone(StepSection chapter, List<Measurement> paths) {
        return paths.stream()
                .map(measurement -> new ClosingSentence(
                        subject(measurement) + " " + verb(measurement)
                                + (measurement.metric().higherIsBetter() ? " at " : " in ")
                                + ResultTables.value(measurement)
                                + measurement
                                        .interval()
                                        .map(interval ->
                                                " (95% interval " + Words.span(interval, measurement.scale()) + ")")
                                        .orElse(""),
                        measurement.figure() + " with " + chapter.subtitle() + ", median of "
                                + Words.count(measurement.launches().size(), "launch") + ", path "
                                + (measurement.proof() == Proof.PROVEN ? "proven" : "not proven")))
                .toList();
    }

    /** Whether the best median is a winner is for the ranking to say. */
    private static String subject(Measurement measurement) {
        boolean hasRivals = !new Combination(measurement.parameters())
                .without(Combination.NODES)
                .values()
                .isEmpty();
        return measurement.key().label() + (hasRivals ? " (the best median)" : "");
    }

    private static String verb(Measurement measurement) {
        return VERBS.getOrDefault(measurement.metric(), measurement.metric().higherIsBetter() ? "ran" : "finished");
    }

    @Override
    public String toString() {
        return claim + ": " + basis + ".";
    }
}
