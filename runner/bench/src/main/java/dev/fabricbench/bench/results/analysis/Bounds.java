package dev.fabricbench.bench.results.analysis;

import dev.fabricbench.bench.results.Bound;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Unit;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one side of an expectation. A null metric stands for {@code metric: speedup}. */
final class Bounds {
    private static final String NUMBER = "(\\d{1,15}(?:\\.\\d+)?)";
    private static final Pattern PLAIN = Pattern.compile(NUMBER);
    private static final Pattern TIMES = Pattern.compile(NUMBER + "\\s*[x\u00d7]");
    private static final Pattern SHARE = Pattern.compile(NUMBER + "\\s*% of (?:the )?link");

    private static final Map<Unit, String> EXAMPLES = Map.of(
            Unit.BYTES_PER_SECOND, "a rate such as 380 Gb/s (bits), 47.5 GB/s (bytes) or 90% of link",
            Unit.SECONDS, "a time such as 2 us, 5 ms or 8 s",
            Unit.PER_SECOND, "a rate such as 20 M/s or 5000 msg/s",
            Unit.COUNT, "a number");

    private Bounds() {}

    static Optional<Bound> parse(String text, @Nullable Metric metric) {
        Optional<Bound> speedup = number(TIMES, text)
                .or(() -> metric == null ? number(PLAIN, text) : Optional.empty())
                .map(ratio -> new Bound(Bound.Kind.SPEEDUP, ratio, text));
        if (speedup.isPresent() || metric == null) {
            return speedup;
        }
        Optional<Double> value = metric.unit().equals(Unit.COUNT)
                ? number(PLAIN, text)
                : Quantity.parse(text)
                        .filter(quantity -> quantity.unit().equals(metric.unit()))
                        .map(Quantity::value)
                        .or(() -> number(
                                Pattern.compile(NUMBER + "\\s*"
                                        + Pattern.quote(metric.unit().symbol())),
                                text));
        return value.map(absolute -> new Bound(Bound.Kind.ABSOLUTE, absolute, text))
                .or(() -> number(SHARE, text)
                        .filter(percent -> metric.equals(Metric.BANDWIDTH))
                        .map(percent -> new Bound(Bound.Kind.SHARE_OF_LINK, percent / 100, text)));
    }

    static String examples(@Nullable Metric metric) {
        if (metric == null) {
            return "a ratio such as 4 or 4x";
        }
        return EXAMPLES.getOrDefault(
                        metric.unit(), "a value such as 10 " + metric.unit().symbol()) + ", or a speedup such as 4x";
    }

    private static Optional<Double> number(Pattern pattern, String text) {
        return Optional.of(pattern.matcher(text)).filter(Matcher::matches).map(match -> Double.valueOf(match.group(1)));
    }
}
