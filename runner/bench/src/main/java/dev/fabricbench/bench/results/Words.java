package dev.fabricbench.bench.results;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Small phrases that all reports share. */
public final class Words {
    public static final String LAB = "Measured in the lab: real software on a pretend network, with no RDMA hardware.";
    public static final String INCOMPLETE = "The run stopped early; these are its results so far.";

    private static final int MOST_NAMES = 6;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Words() {}

    /** {@code 1 launch}, {@code 3 launches}, {@code 2 nodes}. */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }

    /** A few names in full, and of many the first few. */
    public static String names(List<String> names) {
        return names(names, ", ");
    }

    public static String names(List<String> names, String separator) {
        return names.size() <= MOST_NAMES
                ? String.join(separator, names)
                : String.join(separator, names.subList(0, MOST_NAMES - 1)) + " and " + (names.size() - MOST_NAMES + 1)
                        + " more";
    }

    public static String percent(double fraction) {
        return Math.round(100 * fraction) + "%";
    }

    /** A ratio of new to old as {@code -18.5%}. */
    public static String change(double ratio) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
    }

    /** A fraction as exactly as it was given: {@code 2.5%}. */
    public static String tolerance(double fraction) {
        return BigDecimal.valueOf(fraction)
                        .movePointRight(2)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    public static String times(double ratio) {
        return Scale.digits(ratio) + "x";
    }

    /** An interval without its unit, to stand beside a value that has it. */
    public static String span(Interval interval, Scale scale) {
        return scale.number(interval.low()) + " to " + scale.number(interval.high());
    }

    public static String span(Interval ratios) {
        return Scale.digits(ratios.low()) + " to " + Scale.digits(ratios.high());
    }

    public static String time(Instant instant) {
        return TIME.format(instant);
    }

    /** {@code 40 s}, {@code 3 min}, {@code 1 h 20 min}. */
    public static String roughly(Duration duration) {
        long minutes = duration.plusSeconds(30).toMinutes();
        if (duration.toSeconds() < 100) {
            return Math.max(1, duration.toSeconds()) + " s";
        }
        return minutes < 60 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    /** Text from a user or a node on one line, without what a terminal would obey. */
    public static String plain(String text) {
        return text.replaceAll("\\R|\\t", " ").replaceAll("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]", "\ufffd");
    }

    /** What a reader must know before any number. */
    public static List<String> caveats(Run run) {
        return Stream.of(
                        Stream.of(INCOMPLETE).filter(caveat -> !run.complete()),
                        ResumeText.of(run).stream(),
                        Stream.of(LAB).filter(caveat -> run.inLab()))
                .flatMap(Function.identity())
                .toList();
    }

    /** The hosts and devices of a finding: {@code node-3 mlx5_ib0}. */
    public static String place(Finding finding) {
        return (names(finding.hosts()) + " " + names(finding.devices())).strip();
    }

    /** {@code timed out, needed KILL}. */
    public static String outcome(Launch launch) {
        return launch.ending().outcome().label().replace('_', ' ')
                + (launch.ending().killed() ? ", needed KILL" : "");
    }
}
