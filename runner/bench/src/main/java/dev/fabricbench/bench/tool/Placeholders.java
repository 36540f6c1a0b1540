package dev.fabricbench.bench.tool;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Values for the {@code {name}} in a command's words. Other braces stay, as do those of a shell's {@code ${name}}. */
public record Placeholders(Map<String, String> values) {
    private static final Pattern PLACE = Pattern.compile("(?<!\\$)\\{([a-z]\\w*)}");

    public Placeholders {
        values = Map.copyOf(values);
    }

    /** The names in braces that the text has. */
    public static Stream<String> namesIn(String text) {
        return PLACE.matcher(text).results().map(place -> place.group(1));
    }

    /** A value stays within its word, whatever spaces or quotes it has. */
    public List<String> fill(List<String> words) {
        return words.stream().map(this::fill).toList();
    }

    public String fill(String text) {
        return PLACE.matcher(text)
                .replaceAll(place -> Matcher.quoteReplacement(values.getOrDefault(place.group(1), place.group())));
    }
}
