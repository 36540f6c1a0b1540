package dev.fabricbench.engine.output;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.fabricbench.engine.module.Diff;
import dev.fabricbench.remote.terminal.Colour;
import dev.fabricbench.remote.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;

/** Words what a task changed as a unified diff. */
public final class Diffs {
    private static final int CONTEXT_LINES = 3;

    private Diffs() {}

    /** Gives the lines, each coloured for the screen; none if nothing differs. */
    public static List<String> lines(Diff diff, Terminal screen) {
        List<String> before = split(diff.before());
        return UnifiedDiffUtils.generateUnifiedDiff(
                        "before: " + diff.subject(),
                        "after: " + diff.subject(),
                        before,
                        DiffUtils.diff(before, split(diff.after())),
                        CONTEXT_LINES)
                .stream()
                .map(line -> screen.paint(inkOf(line), line))
                .toList();
    }

    private static List<String> split(String text) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        String unfinished = lines.remove(lines.size() - 1);
        if (!unfinished.isEmpty()) {
            lines.add(unfinished + "\n\\ No newline at end of file");
        }
        return lines;
    }

    private static Colour inkOf(String line) {
        return switch (line.charAt(0)) {
            case '+' -> Colour.OK;
            case '-' -> Colour.FAILED;
            case '@' -> Colour.SKIPPED;
            default -> Colour.PLAIN;
        };
    }
}
