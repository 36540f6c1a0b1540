package dev.fabricbench.bench.results;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value with its unit, read and written as people write it. */
public record Quantity(double value, Unit unit) {
    private static final Pattern WRITTEN =
            Pattern.compile("(\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d{1,2})?|\\.\\d+)\\s*(\\S.*)");
    private static final Pattern DATA_RATE = Pattern.compile("([kKMGTP]i?)?(b|[bB]its?|B|[bB]ytes?)(?:/s|/sec|ps)");
    private static final Pattern MESSAGE_RATE = Pattern.compile("([kKMG])? ?(?:(?:msgs?|messages)?/s|pps)|1/s");
    private static final Map<String, Double> SECONDS = Map.ofEntries(
            Map.entry("ns", 1e-9),
            Map.entry("us", 1e-6),
            Map.entry("\u00b5s", 1e-6),
            Map.entry("\u03bcs", 1e-6),
            Map.entry("usec", 1e-6),
            Map.entry("ms", 1e-3),
            Map.entry("msec", 1e-3),
            Map.entry("s", 1.0),
            Map.entry("sec", 1.0),
            Map.entry("min", 60.0),
            Map.entry("h", 3600.0),
            Map.entry("d", 86_400.0));

    /** Reads {@code 380 Gb/s}, {@code 47.5GB/s}, {@code 2 us} and the like; b is bits and B is bytes. */
    public static Optional<Quantity> parse(String text) {
        Matcher written = WRITTEN.matcher(text.strip());
        if (!written.matches()) {
            return Optional.empty();
        }
        double number = Double.parseDouble(written.group(1));
        return one(written.group(2)).map(one -> new Quantity(number * one.value, one.unit));
    }

    /** One of the named unit, such as {@code GiB/s}. */
    public static Optional<Quantity> one(String symbol) {
        Matcher data = DATA_RATE.matcher(symbol);
        if (data.matches()) {
            boolean bits = data.group(2).equals("b") || data.group(2).contains("it");
            return Optional.of(new Quantity(ByteSizes.factor(data.group(1)) / (bits ? 8 : 1), Unit.BYTES_PER_SECOND));
        }
        Matcher messages = MESSAGE_RATE.matcher(symbol);
        if (messages.matches()) {
            return Optional.of(new Quantity(ByteSizes.factor(messages.group(1)), Unit.PER_SECOND));
        }
        return Optional.ofNullable(SECONDS.get(symbol)).map(seconds -> new Quantity(seconds, Unit.SECONDS));
    }

    /** Three significant digits in a fitting unit; bandwidth is in bits, as links are sold. */
    @Override
    public String toString() {
        return Scale.fitting(value, unit).format(value);
    }
}
