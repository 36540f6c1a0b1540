package dev.fabricbench.bench.gallery;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells out words such as {@code mlx5_{0,3}} and {@code ib{0..7}}, as a shell does. */
final class Braces {
    private static final Pattern FIRST = Pattern.compile("([^{]*)\\{(?:(\\d+)\\.\\.(\\d+)|([^}]*))}(.*)");

    private Braces() {}

    static List<String> expand(@Nullable String words) {
        return words == null
                ? List.of()
                : Stream.of(words.split("\\s+")).flatMap(Braces::word).toList();
    }

    private static Stream<String> word(String word) {
        Matcher parts = FIRST.matcher(word);
        if (!parts.matches()) {
            return Stream.of(word);
        }
        Stream<String> choices = parts.group(2) == null
                ? Stream.of(parts.group(4).split(","))
                : IntStream.rangeClosed(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)))
                        .mapToObj(Integer::toString);
        return choices.flatMap(choice -> word(parts.group(1) + choice + parts.group(5)));
    }
}
