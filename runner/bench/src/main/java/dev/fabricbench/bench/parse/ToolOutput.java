package dev.fabricbench.bench.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A tool's output as lines, without what terminals, launchers and job runners add to them.
 *
 * @param lines those that ended, stripped of space around them
 * @param tail what follows the last line break: nothing, a line that was cut off, or a whole one
 */
public record ToolOutput(List<String> lines, String tail) {
    private static final Pattern LINE_BREAK = Pattern.compile("\r+\n|\r|\n");

    private static final int LONGEST_LINE = 2000;
    private static final int LONGEST_QUOTE = 500;

    /** Enough for a line from every node of a large cluster. */
    private static final int MOST_ALIKE = 1100;

    public ToolOutput {
        lines = List.copyOf(lines);
    }

    public static ToolOutput of(String text) {
        List<String> parts = Stream.of(LINE_BREAK.split(TerminalText.plain(text), -1))
                .map(line -> shortened(LinePrefixes.withoutKnown(line).strip()))
                .toList();
        return new ToolOutput(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1));
    }

    /** Only JSON has a use for endless lines, and patterns would take minutes over them. */
    private static String shortened(String line) {
        return line.length() <= LONGEST_LINE || line.contains("{\"") ? line : line.substring(0, LONGEST_LINE) + "...";
    }

    /** The lines and the tail, for patterns that cannot match a line that was cut. */
    public List<String> all() {
        return linesAndTailIf(text -> true);
    }

    /** The lines, and the tail if it can be seen to be whole. */
    public List<String> linesAndTailIf(Predicate<String> whole) {
        return tail.isEmpty() || !whole.test(tail)
                ? lines
                : Stream.concat(lines.stream(), Stream.of(tail)).toList();
    }

    /** The lines that say something, cut to a length that a finding can show. */
    public List<String> quotable() {
        return all().stream()
                .filter(line -> !line.isEmpty())
                .map(line -> line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line)
                .toList();
    }

    /** Every match in every line; the pattern must not match a line that was cut. */
    public Stream<MatchResult> find(Pattern pattern) {
        return all().stream().flatMap(line -> pattern.matcher(line).results());
    }

    public boolean contains(String text) {
        return all().stream().anyMatch(line -> line.contains(text));
    }

    public ToolOutput without(Predicate<String> unwanted) {
        return new ToolOutput(lines.stream().filter(unwanted.negate()).toList(), unwanted.test(tail) ? "" : tail);
    }

    /**
     * Each line once, and of those that differ only in their numbers the first thousand or so. A long log is mostly
     * such lines, and hundreds of patterns would take minutes over them all.
     */
    public ToolOutput withoutRepeats() {
        Map<String, Set<String>> alike = new HashMap<>();
        List<String> kept = new ArrayList<>();
        for (String line : lines) {
            Set<String> seen = alike.computeIfAbsent(withoutNumbers(line), first -> new HashSet<>());
            if (seen.size() < MOST_ALIKE && seen.add(line)) {
                kept.add(line);
            }
        }
        return new ToolOutput(kept, tail);
    }

    /** Leaves out spaces, and every word with a digit in it. */
    private static String withoutNumbers(String line) {
        StringBuilder words = new StringBuilder();
        int wordStart = 0;
        boolean inNumber = false;
        for (int place = 0; place < line.length(); place++) {
            char next = line.charAt(place);
            if (Character.isDigit(next)) {
                words.setLength(wordStart);
                inNumber = true;
            } else if (!Character.isLetter(next)) {
                wordStart = (next == ' ' ? words : words.append(next)).length();
                inNumber = false;
            } else if (!inNumber) {
                words.append(next);
            }
        }
        return words.toString();
    }

    /** Where each run but the first begins: at a heading that does not come after those before it. */
    public List<Integer> starts(List<Pattern> headings) {
        List<Integer> starts = new ArrayList<>();
        List<String> all = all();
        int previous = -1;
        for (int place = 0; place < all.size(); place++) {
            String line = all.get(place);
            int heading = IntStream.range(0, headings.size())
                    .filter(number -> headings.get(number).matcher(line).lookingAt())
                    .findFirst()
                    .orElse(-1);
            if (heading >= 0) {
                if (heading <= previous) {
                    starts.add(place);
                }
                previous = heading;
            }
        }
        return starts;
    }

    /** The parts that begin at the first line and at each of the given ones, which are in rising order. */
    public List<ToolOutput> splitAt(List<Integer> starts) {
        List<ToolOutput> parts = new ArrayList<>();
        int from = 0;
        for (int start : starts) {
            parts.add(new ToolOutput(lines.subList(from, start), ""));
            from = start;
        }
        parts.add(new ToolOutput(lines.subList(from, lines.size()), tail));
        return parts;
    }
}
