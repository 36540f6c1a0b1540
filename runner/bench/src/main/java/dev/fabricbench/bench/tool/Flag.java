package dev.fabricbench.bench.tool;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An option of a program that reads its command line with getopt, in both its spellings. */
public record Flag(String brief, String full) {
    /** An option that has no letter. */
    public Flag(String full) {
        this(full, full);
    }

    public boolean isIn(ToolArguments arguments) {
        return arguments.has(brief) || arguments.has(full) || value(arguments).isPresent();
    }

    public Optional<String> value(ToolArguments arguments) {
        return new ToolArguments(
                        arguments.words().stream().flatMap(this::spelledBriefly).toList())
                .value(brief);
    }

    /** The value, which must be a whole number above 0. */
    public int count(ToolArguments arguments, int otherwise) {
        String count = value(arguments).orElse(Integer.toString(otherwise));
        if (!count.matches("[1-9]\\d{0,8}")) {
            throw mistake(brief + " takes a whole number above 0, not '" + count + "'.");
        }
        return Integer.parseInt(count);
    }

    /** The value, if it is a plain number. */
    public Optional<Long> number(ToolArguments arguments) {
        return value(arguments).filter(text -> text.matches("\\d{1,15}")).map(Long::valueOf);
    }

    /** Adds the option unless it is there. It goes first, since some programs stop at a word that is no option. */
    public ToolArguments addTo(ToolArguments arguments, String... value) {
        return isIn(arguments)
                ? arguments
                : new ToolArguments(Stream.of(List.of(brief), List.of(value), arguments.words())
                        .flatMap(List::stream)
                        .toList());
    }

    /** Refuses the first of the flags that the arguments hold. */
    public static void refuse(ToolArguments arguments, String reason, Flag... flags) {
        for (Flag flag : flags) {
            if (flag.isIn(arguments)) {
                throw mistake("remove " + flag.brief + ": " + reason);
            }
        }
    }

    private Stream<String> spelledBriefly(String word) {
        return word.startsWith(full + "=")
                ? Stream.of(brief, word.substring(full.length() + 1))
                : Stream.of(word.equals(full) ? brief : word);
    }
}
