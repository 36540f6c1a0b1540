package dev.fabricbench.bench.tool.custom;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.Placeholders;
import dev.fabricbench.remote.cancel.GuardedText;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * An entry of {@code figures}.
 *
 * @param pattern its one group is the number
 * @param unit as the program prints the figure
 * @param factor how many of the metric's unit that is
 * @param file where the figure is, if not in the output
 */
public record FigurePattern(
        Metric metric, Pattern pattern, String unit, double factor, Optional<Take> take, Optional<String> file) {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(5);

    /** With Fortran's exponent, commas between thousands, and the full stop of a sentence. */
    private static final Pattern NUMBER = Pattern.compile(
            "\\+?((?:[1-9]\\d{0,2}(?:,\\d{3}){1,6}|\\d{1,40})(?:\\.\\d{0,40})?|\\.\\d{1,40})([eEdD][-+]?\\d{1,2})?\\.?");

    /** What some locales put between thousands: a no-break space, a narrow one, or an apostrophe. */
    private static final String GROUPING = "[\u00a0\u202f'\u2019]";

    private static final Pattern GOES_ON = Pattern.compile(GROUPING + "\\d|[.,]?\\d|[eEdD][-+]?\\d");

    FigurePattern with(Placeholders values) {
        return new FigurePattern(metric, pattern, unit, factor, take, file.map(values::fill));
    }

    /** As the results record it. */
    String describe() {
        return take.map(rule -> rule.label() + " of ").orElse("") + pattern.pattern()
                + file.map(name -> " in " + name).orElse("") + " (" + unit + ", "
                + metric.better().label() + " is better)";
    }

    Sample read(String program, ProgramOutput output) {
        return read(program, output, TIME_LIMIT);
    }

    Sample read(String program, ProgramOutput output, Duration limit) {
        String text = output.text(file);
        List<MatchResult> matches = matches(text, limit);
        if (matches.isEmpty()) {
            throw new UnreadableFigure(
                    Finding.error(
                            "figure-missing",
                            subject() + " matches nothing in " + file.orElse("the output") + ".",
                            "Hold the pattern against the launch's log."),
                    text);
        }
        if (matches.size() > 1 && take.isEmpty()) {
            throw new UnreadableFigure(
                    Finding.error(
                            "figure-ambiguous",
                            subject() + " matches " + matches.size() + " times.",
                            "Narrow it, or give the figure a rule in take: first, last, min, max, sum, mean or median."),
                    matches.stream().limit(8).map(match -> line(text, match)).collect(joining("\n")));
        }
        Take rule = take.orElse(Take.FIRST);
        List<MatchResult> counted =
                switch (rule) {
                    case FIRST -> matches.subList(0, 1);
                    case LAST -> matches.subList(matches.size() - 1, matches.size());
                    case MIN, MAX, SUM, MEAN, MEDIAN -> matches;
                };
        double value =
                rule.of(counted.stream().map(match -> number(text, match)).toList());
        return new Sample(
                new Figure(program, null, null, metric, null),
                value * factor,
                new Sample.Printed(value, unit),
                Sample.Role.PRIMARY);
    }

    private static final class Expired extends RuntimeException {}

    private List<MatchResult> matches(String text, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        GuardedText timed = new GuardedText(text, reads -> {
            if (System.nanoTime() - deadline > 0) {
                throw new Expired();
            }
        });
        try {
            return pattern.matcher(timed).results().toList();
        } catch (Expired | StackOverflowError e) {
            throw new UnreadableFigure(
                    Finding.error(
                            "figure-pattern-slow",
                            subject() + " was stopped, because it "
                                    + (e instanceof StackOverflowError
                                            ? "repeats a group too often."
                                            : "took more than " + limit.toSeconds() + " s."),
                            "Begin it with fixed text, and avoid repeats within repeats such as (a+)+."),
                    text);
        }
    }

    private double number(String text, MatchResult match) {
        String taken = requireNonNullElse(match.group(1), "").strip();
        Matcher number = NUMBER.matcher(taken);
        if (!number.matches() || isPartOfNumber(text, match)) {
            throw new UnreadableFigure(
                    Finding.error(
                            "figure-unreadable",
                            subject() + " takes '" + StringUtils.abbreviate(taken, 40) + "', which is "
                                    + (number.matches() ? "only a part of a number." : "not a number of 0 or more."),
                            "Put the group around the whole number, as in ([0-9.eE+-]+)."),
                    line(text, match));
        }
        return Double.parseDouble(number.group(1).replace(",", "")
                + requireNonNullElse(number.group(2), "").replaceFirst("[dD]", "e"));
    }

    /** Such as 1.5 of 1.5e+03, or 5 of 125 after a greedy repeat. What the pattern itself puts after it is meant. */
    private static boolean isPartOfNumber(String text, MatchResult match) {
        boolean cutBehind = match.end() == match.end(1)
                && GOES_ON.matcher(text).region(match.end(1), text.length()).lookingAt()
                && !(text.startsWith(",", match.end(1)) && text.startsWith(",", match.start(1) - 1));
        String before = text.substring(Math.max(0, match.start(1) - 3), match.start(1));
        return cutBehind
                || (!Character.isWhitespace(text.charAt(match.start(1)))
                        && before.matches("(?s).*(\\d|\\d\\.|\\d[eEdD][-+])"))
                || (match.start() == match.start(1) && before.matches("(?s).*(\\d,|\\d" + GROUPING + "|\\s-)|-"));
    }

    private String subject() {
        return "The pattern for " + metric.name() + ", " + pattern.pattern() + ",";
    }

    private static String line(String text, MatchResult match) {
        int end = text.indexOf('\n', match.end());
        return text.substring(text.lastIndexOf('\n', match.start() - 1) + 1, end < 0 ? text.length() : end);
    }
}
