package dev.fabricbench.bench.results;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Lengths of time as people type them. */
public final class Durations {
    private static final String PART =
            "(\\d{1,7}(?:\\.\\d{1,3})?) ?(d|h|m|s)(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)? ?";
    private static final Pattern PARTS = Pattern.compile(PART);
    private static final Pattern WHOLE = Pattern.compile("(?:" + PART + "){1,4}");

    private Durations() {}

    /** Reads {@code 90s}, {@code 30 min} or {@code 1h30m}. A number without a unit could mean anything, and is none. */
    public static Optional<Duration> parse(String text) {
        String written = text.strip().toLowerCase(Locale.ROOT);
        return WHOLE.matcher(written).matches()
                ? PARTS.matcher(written).results().map(Durations::part).reduce(Duration::plus)
                : Optional.empty();
    }

    private static Duration part(MatchResult part) {
        long seconds =
                switch (part.group(2)) {
                    case "d" -> 86_400;
                    case "h" -> 3600;
                    case "m" -> 60;
                    default -> 1;
                };
        return Duration.ofMillis(Math.round(Double.parseDouble(part.group(1)) * seconds * 1000));
    }
}
