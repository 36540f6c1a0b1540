package dev.fabricbench.bench.report.markup;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts text from users and nodes into Markdown, where it stays text. */
public final class Markdown {
    /** An underscore inside a word, as in mlx5_ib0, is not emphasis. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*\\[\\]|~#$!]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})");

    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private Markdown() {}

    public static String escape(String text) {
        return MARKUP.matcher(Words.plain(text))
                .replaceAll("\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }

    /** A block of code, in a fence that is longer than any within it. */
    public static String fenced(List<String> lines) {
        String text = lines.stream().map(Words::plain).collect(joining("\n"));
        int longest = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        return fence + "\n" + text + "\n" + fence;
    }

    public static String table(List<String> headings, List<List<String>> rows) {
        return Stream.concat(
                        Stream.of(
                                headings,
                                headings.stream().map(heading -> "---").toList()),
                        rows.stream())
                .map(Markdown::row)
                .collect(joining("\n"));
    }

    public static String row(List<String> cells) {
        return cells.stream().map(Markdown::escape).collect(joining(" | ", "| ", " |"));
    }
}
