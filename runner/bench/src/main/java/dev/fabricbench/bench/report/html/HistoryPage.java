package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.content.HistoryTables;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.history.FigureHistory;
import dev.fabricbench.bench.results.history.History;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** history.html: what has become worse, and each figure over time. */
public final class HistoryPage {
    public static final String NAME = "history.html";

    private static final int MOST_CHARTS = 60;

    private HistoryPage() {}

    public static String of(History history) {
        HistoryTables tables = new HistoryTables(history);
        String title =
                switch (history.verdict()) {
                    case REJECT -> "Worse than before";
                    case ACCEPT -> "No worse than before";
                    case INCONCLUSIVE -> "The latest runs lack a figure";
                    case UNJUDGED -> "Too few runs to tell";
                };
        Element main = tag("main")
                .add(HtmlPage.verdict(history.verdict(), title)
                        .add(tables.conclusion().stream().map(sentence -> tag("p", sentence))))
                .add(HtmlPage.section("Figures")
                        .add(HtmlBlocks.table(tables.figures()), charts(history))
                        .add(setupChanges(history)))
                .add(HtmlPage.section("Runs").add(HtmlBlocks.table(tables.runs())));
        return HtmlPage.of(
                title + ": history",
                tag("header")
                        .add(
                                tag("h1", "History"),
                                tag(
                                                "p",
                                                "fabricbench \u00b7 "
                                                        + Words.count(
                                                                history.runs().size(), "run"))
                                        .styled("quiet")),
                main,
                tag(
                        "footer",
                        "Each point is the median of a run's launches on a proven path. The last "
                                + FigureHistory.MOST_JUDGED
                                + " runs of each figure are searched for a step or a drift."));
    }

    private static Element charts(History history) {
        return tag("div")
                .styled("charts")
                .add(history.figures().stream()
                        .sorted(Comparator.comparing(figure -> !figure.course().isWorse()))
                        .limit(MOST_CHARTS)
                        .map(figure -> new HistoryChart(history, figure).element()));
    }

    private static Stream<Element> setupChanges(History history) {
        List<History.SetupChange> changes = history.setupChanges();
        return changes.isEmpty()
                ? Stream.empty()
                : Stream.of(
                        tag("h3", "Changes of the set-up, as the charts number them"),
                        tag("ol")
                                .add(changes.stream()
                                        .map(change -> tag("li", history.when(change.run()) + ": " + change))));
    }
}
