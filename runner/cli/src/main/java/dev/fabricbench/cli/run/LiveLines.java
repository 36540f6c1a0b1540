package dev.fabricbench.cli.run;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.terminal.Terminal;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A few lines on a terminal that replace those before them. Without a terminal it shows nothing. */
final class LiveLines {
    /** A line that wrapped would be miscounted. */
    private static final int WIDTH = 79;

    private final Terminal screen;
    private int shown;

    LiveLines(Terminal screen) {
        this.screen = screen;
    }

    void show(List<String> lines) {
        if (screen.hasStatusLine()) {
            screen.styled(backToTheTop()
                    + lines.stream()
                            .map(line -> StringUtils.abbreviate(line, WIDTH))
                            .collect(joining("\n")));
            shown = lines.size();
        }
    }

    /** Leaves one empty line. */
    void erase() {
        if (shown > 0) {
            screen.styled(backToTheTop());
            shown = 0;
        }
    }

    private String backToTheTop() {
        return shown == 0 ? "" : "\033[" + shown + "A\r\033[J";
    }
}
