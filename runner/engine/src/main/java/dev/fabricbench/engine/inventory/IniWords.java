package dev.fabricbench.engine.inventory;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;

/** Splits a host's line as Python's shlex does with comments on: a # outside quotes ends it, even inside a word. */
final class IniWords {
    private IniWords() {}

    static List<String> split(String line, Location location) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        for (int i = 0; i < line.length() && (quote != 0 || line.charAt(i) != '#'); i++) {
            char c = line.charAt(i);
            if (c == '\\' && i + 1 < line.length() && escapes(quote, line.charAt(i + 1))) {
                word.append(line.charAt(++i));
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote == 0 && (c == ' ' || c == '\t')) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
                continue;
            } else if (quote == 0 && c == '\u00a0') {
                throw ProblemException.invalid(
                        location, "the line holds a no-break space (U+00A0). Replace it with a space.");
            } else {
                word.append(c);
            }
            inWord = true;
        }
        if (quote != 0) {
            throw ProblemException.invalid(location, "the quote " + quote + " is never closed.");
        }
        if (inWord) {
            words.add(word.toString());
        }
        return words;
    }

    private static boolean escapes(char quote, char next) {
        return quote == 0 || (quote == '"' && (next == '"' || next == '\\'));
    }
}
