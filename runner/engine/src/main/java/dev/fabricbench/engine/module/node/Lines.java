package dev.fabricbench.engine.module.node;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Splits the text of files and of commands' output. */
public final class Lines {
    private Lines() {}

    /** The lines with their line feeds, so that joining them gives the text back. */
    public static List<String> withEndings(String text) {
        List<String> lines = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int feed = text.indexOf('\n', start);
            int end = feed < 0 ? text.length() : feed + 1;
            lines.add(text.substring(start, end));
            start = end;
        }
        return lines;
    }

    /** Ends each line with a line feed. */
    public static String join(List<String> lines) {
        return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
    }

    /** Puts a line, or none, in place of all that match: where the first was, else at the end. */
    public static List<String> replacing(List<String> lines, Predicate<String> old, Optional<String> replacement) {
        int position = (int) lines.stream().takeWhile(old.negate()).count();
        List<String> edited =
                new ArrayList<>(lines.stream().filter(old.negate()).toList());
        replacement.ifPresent(line -> edited.add(position, line));
        return edited;
    }

    public static String withoutEnding(String text) {
        return StringUtils.stripEnd(text, "\r\n");
    }

    public static String terminated(String text) {
        return text.endsWith("\n") ? text : text + "\n";
    }

    /** The text with every CRLF and CR turned into a line feed. */
    public static String withLineFeeds(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    public static List<String> words(String text) {
        return List.of(StringUtils.split(text));
    }

    /** Reads lines of a key, the separator and a value, which may be quoted. Of equal keys the first counts. */
    public static Map<String, String> settings(String text, char separator) {
        Map<String, String> settings = new LinkedHashMap<>();
        text.lines().forEach(line -> {
            int split = line.indexOf(separator);
            if (split > 0) {
                settings.putIfAbsent(
                        line.substring(0, split).strip(),
                        StringUtils.unwrap(line.substring(split + 1).strip(), '"'));
            }
        });
        return settings;
    }
}
