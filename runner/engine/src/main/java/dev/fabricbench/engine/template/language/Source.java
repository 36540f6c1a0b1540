package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.remote.problem.Location;
import org.jspecify.annotations.Nullable;

/**
 * Text to parse.
 *
 * @param file where the text is from, if errors should name a file and a line
 * @param rawStrings whether backslashes in the strings of a {@code {{ }}} stay as they are, as in playbooks
 */
public record Source(String text, Syntax syntax, @Nullable String file, boolean rawStrings) {
    public static Source inline(String text) {
        return new Source(text, Syntax.DEFAULT, null, true);
    }

    @Nullable
    Location at(int line) {
        return file == null ? null : new Location(file, line);
    }

    TemplateException error(int line, String reason) {
        return new TemplateException("template syntax error: " + reason).at(at(line));
    }
}
