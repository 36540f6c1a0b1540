package dev.fabricbench.infra.config;

import static dev.fabricbench.infra.config.InvalidValueException.expected;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How long a cloud lets the nodes run, counted from their creation. */
public record Ttl(Duration duration) {
    private static final Pattern FORM = Pattern.compile("(?i)(?:(\\d{1,4})d)? *(?:(\\d{1,5})h)? *(?:(\\d{1,6})m)?");
    private static final Duration SHORTEST = Duration.ofMinutes(10);

    /** Time to boot and set up. A short ttl needs only half of itself left. */
    private static final Duration LEAST_LEFT = Duration.ofMinutes(20);

    /** Reads {@code 90m}, {@code 6h} or {@code 1d12h}; {@code none} gives no limit. */
    public static Optional<Ttl> parse(String text) {
        if (text.equalsIgnoreCase("none")) {
            return Optional.empty();
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw expected("a time such as 90m, 6h or 1d12h, or none", text);
        }
        Duration duration =
                Duration.ofDays(part(parts, 1)).plusHours(part(parts, 2)).plusMinutes(part(parts, 3));
        if (duration.compareTo(SHORTEST) < 0) {
            throw new InvalidValueException(
                    "'%s' is over before the nodes have booted. Give at least %dm, or none for no limit."
                            .formatted(text, SHORTEST.toMinutes()));
        }
        return Optional.of(new Ttl(duration));
    }

    /** The deadline. One that has passed or is near is refused, since new nodes would stop before they were of use. */
    public Instant deadline(Instant created, Instant now) {
        Instant deadline = created.plus(duration);
        Duration left = Duration.between(now, deadline);
        if (left.compareTo(LEAST_LEFT) >= 0 || left.compareTo(duration.dividedBy(2)) >= 0) {
            return deadline;
        }
        String fault = deadline.isAfter(now)
                ? "only %s min are left until this stack expires at %s".formatted(left.toMinutes(), deadline)
                : "this stack expired at " + deadline;
        throw new ConfigurationException(
                "ttl",
                "%s. Run pulumi destroy and start afresh, or give a ttl above %sh: it counts from %s."
                        .formatted(
                                fault,
                                Duration.between(created, now.plus(LEAST_LEFT)).toHours() + 1,
                                created));
    }

    /** As the key is written, such as {@code 1h30m}. */
    @Override
    public String toString() {
        return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }

    private static long part(Matcher parts, int group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Long.parseLong(digits);
    }
}
