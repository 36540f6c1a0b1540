package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.RailTables;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.Headlines;
import dev.fabricbench.bench.results.analysis.RailResults;
import dev.fabricbench.bench.results.store.Journal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One step on the page: its table, its charts and its evidence. */
record StepHtml(RunContent content, StepSection chapter, LaunchDigest launches, Legend legend) {
    private static final int MOST_COUNTERS = 64;
    private static final int WORST_PAIRS = 10;
    private static final int MOST_CHARTS = 24;
    private static final int MOST_ROWS = 2000;

    Element element() {
        Element section = tag("section")
                .add(tag("h2", chapter.name()), tag("p", chapter.subtitle()).styled("quiet"))
                .add(MatrixHtml.of(chapter))
                .add(HtmlBlocks.table(ResultTables.headlines(chapter)))
                .add(ResultTables.notes(chapter).stream()
                        .map(note -> tag("p", note).styled("quiet")))
                .add(chapter.isSweep() ? sweep() : charts());
        return chapter.tallies().isEmpty() ? section : section.add(evidence());
    }

    private Stream<Element> sweep() {
        List<RailResults> rails = RailResults.judged(chapter.rails());
        Set<MeasurementKey> failed = launches.failed();
        Element maps = tag("div")
                .styled(rails.size() > 1 || chapter.hosts().size() > HeatMap.MOST_HOSTS_BY_PAIR ? "maps" : "map")
                .add(rails.stream().flatMap(rail -> new HeatMap(content, chapter, rail, failed).elements()));
        return Stream.of(
                        launches.timeline().map(NodeTimeline::element).stream(),
                        Stream.of(maps),
                        Stream.of(tag("h3", "Worst pairs"), HtmlBlocks.table(RailTables.worstPairs(rails, WORST_PAIRS)))
                                .filter(any -> !rails.isEmpty()))
                .flatMap(Function.identity());
    }

    private Stream<Element> charts() {
        Stream<Element> bySize = grouped(
                        chapter.planned(), point -> List.of(point.figure().atAnySize(), point.parameters()))
                .filter(curves -> curves.stream()
                                .map(Measurement::bytes)
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                        > 1)
                .limit(MOST_CHARTS)
                .map(curves -> new SizeChart(curves, legend).element());
        List<Measurement> headlines = chapter.headlines();
        Stream<Element> byLaunch = grouped(Headlines.shown(chapter.planned()), Measurement::figure)
                .limit(MOST_CHARTS)
                .map(paths -> LaunchChart.of(paths, legend));
        Element charts = tag("div")
                .add(
                        tag("div").styled("charts").add(bySize),
                        tag("div").styled("charts").add(byLaunch));
        return headlines.size() == chapter.measurements().size()
                ? Stream.of(charts)
                : Stream.of(
                        charts,
                        HtmlBlocks.folded(
                                "All sizes",
                                HtmlBlocks.table(ResultTables.of(chapter, chapter.measurements()), MOST_ROWS)));
    }

    private Stream<Element> evidence() {
        int count = chapter.tallies().stream()
                .mapToInt(tally -> tally.launches() + tally.repeated())
                .sum();
        String seed = chapter.step()
                .map(step -> ", shuffled with seed " + step.seed())
                .orElse("");
        return Stream.of(
                tag("h3", "Evidence"),
                tag("div").add(launches.weakest().stream().map(StepHtml::proof)),
                HtmlBlocks.folded(
                        Words.count(count, "launch") + seed,
                        HtmlBlocks.table(EvidenceTables.launches(launches.listed()))
                                .add(HtmlBlocks.more(
                                        Journal.NAME, count - launches.listed().size(), "launch"))));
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

    private static Stream<List<Measurement>> grouped(List<Measurement> measurements, Function<Measurement, ?> key) {
        return measurements.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values().stream();
    }
}
