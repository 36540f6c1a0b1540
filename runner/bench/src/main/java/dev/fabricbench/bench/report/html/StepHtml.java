package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.PairShares;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One step on the page: its table, its charts and its evidence. */
record StepHtml(Run run, StepSection chapter, Legend legend) {
    private static final int MOST_LAUNCHES = 200;
    private static final int MOST_COUNTERS = 64;
    private static final int WORST_PAIRS = 10;

    Element element() {
        Element section = tag("section")
                .add(tag("h2", chapter.name()), tag("p", chapter.subtitle()).styled("quiet"))
                .add(HtmlBlocks.table(ResultTables.headlines(chapter)))
                .add(ResultTables.notes(chapter).stream()
                        .map(note -> tag("p", note).styled("quiet")))
                .add(chapter.isSweep() ? sweep() : charts());
        return chapter.launches().isEmpty() ? section : section.add(evidence());
    }

    private Stream<Element> sweep() {
        Set<String> blamed = run.observations().stream()
                .filter(finding -> finding.isError() && !finding.hosts().containsAll(chapter.hosts()))
                .flatMap(finding -> finding.hosts().stream())
                .collect(toSet());
        HeatMap map = new HeatMap(chapter.hosts(), blamed);
        return ResultTables.pairs(chapter).stream()
                .flatMap(pairs -> Stream.of(
                        heatMap(map, pairs),
                        tag("h3", "Worst pairs"),
                        HtmlBlocks.table(ResultTables.slowest(pairs, WORST_PAIRS))));
    }

    /** In a sweep that was cut short, the other order may just not have had its turn. */
    private Element heatMap(HeatMap map, List<Measurement> pairs) {
        PairShares shares = PairShares.of(pairs, chapter.launches());
        return map.element(
                pairs.get(0).path() + " " + pairs.get(0).figure() + " between pairs",
                run.complete() ? shares.inBothOrders() : shares);
    }

    private Stream<Element> charts() {
        Stream<Element> bySize = grouped(chapter.measurements(), Figure::atAnySize)
                .filter(curves -> curves.stream()
                                .map(Measurement::bytes)
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                        > 1)
                .map(curves -> new SizeChart(curves, legend).element());
        List<Measurement> headlines = chapter.headlines();
        Stream<Element> byLaunch =
                grouped(headlines, UnaryOperator.identity()).map(paths -> LaunchChart.of(paths, legend));
        Element charts = tag("div")
                .add(
                        tag("div").styled("charts").add(bySize),
                        tag("div").styled("charts").add(byLaunch));
        return headlines.size() == chapter.measurements().size()
                ? Stream.of(charts)
                : Stream.of(
                        charts,
                        HtmlBlocks.folded(
                                "All sizes", HtmlBlocks.table(ResultTables.of(chapter, chapter.measurements()))));
    }

    private Stream<Element> evidence() {
        List<Launch> worstFirst = chapter.launches().stream()
                .sorted(Comparator.comparing(
                        launch -> launch.succeeded() && launch.evidence().proof() == Proof.PROVEN))
                .toList();
        String seed = chapter.step()
                .map(step -> ", shuffled with seed " + step.seed())
                .orElse("");
        return Stream.of(
                tag("h3", "Evidence"),
                tag("div").add(EvidenceTables.weakest(chapter).stream().map(StepHtml::proof)),
                HtmlBlocks.folded(
                        Words.count(worstFirst.size(), "launch") + seed,
                        HtmlBlocks.table(EvidenceTables.launches(worstFirst), MOST_LAUNCHES)));
    }

    private static Element proof(Launch launch) {
        Evidence evidence = launch.evidence();
        String payload = evidence.payload() == null
                ? ""
                : "The tool sent at least " + ByteSizes.rough(evidence.payload()) + " between nodes. ";
        String log = evidence.transports().isEmpty()
                ? "No library's log names a route."
                : "The log names "
                        + evidence.transports().stream()
                                .map(Transport::toString)
                                .collect(joining(", ")) + ".";
        return tag("article")
                .styled(evidence.proof().label())
                .add(tag("p").add(tag("b", launch.slot().path())).text(evidence.line()))
                .add(tag("p", payload + log + " Log: " + launch.raw()).styled("quiet"))
                .add(HtmlBlocks.folded(
                        "Counters and command",
                        tag("div")
                                .add(
                                        HtmlBlocks.table(EvidenceTables.traffic(launch), MOST_COUNTERS),
                                        tag("pre", launch.command()))));
    }

    private static Stream<List<Measurement>> grouped(List<Measurement> measurements, UnaryOperator<Figure> key) {
        return measurements.stream()
                .collect(groupingBy(measurement -> key.apply(measurement.figure()), LinkedHashMap::new, toList()))
                .values()
                .stream();
    }
}
