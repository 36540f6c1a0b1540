package dev.fabricbench.bench.report.terminal;

import dev.fabricbench.bench.report.content.HistoryTables;
import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.history.History;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What {@code history} prints. */
public final class HistorySummary {
    private static final int MOST_RUNS = 30;

    private HistorySummary() {}

    public static List<String> lines(History history, Path page) {
        HistoryTables tables = new HistoryTables(history);
        Table runs = tables.runs();
        int earlier = Math.max(0, runs.rows().size() - MOST_RUNS);
        List<String> lines = new ArrayList<>();
        if (earlier > 0) {
            lines.add("The page has " + Words.count(earlier, "earlier run") + ".");
        }
        lines.addAll(TextTable.lines(new Table(
                runs.columns(), runs.rows().subList(earlier, runs.rows().size()))));
        lines.add("");
        lines.addAll(TextTable.lines(tables.figures()));
        lines.add("");
        lines.add(Words.plain("Page: " + page));
        tables.conclusion().forEach(sentence -> lines.add(Words.plain(sentence)));
        return lines;
    }
}
