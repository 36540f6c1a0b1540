package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Why a figure cannot be taken from a launch's output. It fails the launch. */
final class UnreadableFigure extends RuntimeException {
    private static final int SHOWN_LINES = 8;
    private static final int SHOWN_CHARACTERS = 20_000;

    private final transient Finding finding;

    /** The last lines of the text are shown with it. */
    UnreadableFigure(Finding finding, String text) {
        super(finding.message());
        List<String> lines =
                ToolOutput.of(StringUtils.right(text, SHOWN_CHARACTERS)).quotable();
        this.finding = finding.shownBy(lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }

    Finding finding() {
        return finding;
    }
}
