package dev.fabricbench.bench.parse;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A tool's output as lines, without what terminals and launchers add to them.
 *
 * @param lines those that ended, stripped of space around them
 * @param tail what follows the last line break: nothing, a line that was cut off, or a whole one
 */
public record ToolOutput(List<String> lines, String tail) {
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n|\r|\n");
    private static final Pattern COLOUR_OR_BYTE_ORDER_MARK = Pattern.compile("\\e\\[[\\d;]*[A-Za-z]|\ufeff");

    /** Open MPI's {@code --tag-output}, with a time or not, Hydra's {@code -prepend-rank} and srun's {@code --label}. */
    private static final Pattern RANK_LABEL = Pattern.compile(
            "^(?:(?:\\w{3} \\w{3} [ \\d:]{16})?\\[[^\\]]{1,80},\\d+\\]<std(?:out|err)>:|\\[\\d+\\] | *\\d+: )");

    private static final int LONGEST_LINE = 2000;

    public ToolOutput {
        lines = List.copyOf(lines);
    }

    public static ToolOutput of(String text) {
        List<String> parts = Stream.of(
                        LINE_BREAK.split(COLOUR_OR_BYTE_ORDER_MARK.matcher(text).replaceAll(""), -1))
                .map(line -> shortened(RANK_LABEL.matcher(line).replaceFirst("").strip()))
                .toList();
        return new ToolOutput(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1));
    }

    /** Only JSON has a use for endless lines, and patterns would take minutes over them. */
    private static String shortened(String line) {
        return line.length() <= LONGEST_LINE || line.startsWith("{") ? line : line.substring(0, LONGEST_LINE) + "...";
    }

    /** The lines and the tail, for patterns that cannot match a line that was cut. */
    List<String> all() {
        return linesAndTailIf(text -> true);
    }

    /** The lines, and the tail if it can be seen to be whole. */
    List<String> linesAndTailIf(Predicate<String> whole) {
        return tail.isEmpty() || !whole.test(tail)
                ? lines
                : Stream.concat(lines.stream(), Stream.of(tail)).toList();
    }

    /** Every match in every line; the pattern must not match a line that was cut. */
    Stream<MatchResult> find(Pattern pattern) {
        return all().stream().flatMap(line -> pattern.matcher(line).results());
    }

    boolean contains(String text) {
        return all().stream().anyMatch(line -> line.contains(text));
    }
}
