package dev.fabricbench.cli.stack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.engine.inventory.Inventory;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What a cluster's nodes cost, by the user's {@code hourlyPrice} or else the cloud's, and in that price's currency.
 *
 * @param lifetime how long they can run from now; empty without a deadline
 */
public record Quote(int nodes, BigDecimal hourlyPrice, Optional<Duration> lifetime) {
    private static final String PRICE = "\\d{1,9}(\\.\\d{1,20})?(E-?\\d)?";
    private static final BigDecimal SECONDS_AN_HOUR = BigDecimal.valueOf(3600);

    /** Reads what {@code pulumi config --json} prints. A mistake in it is for the program to report. */
    static Optional<Quote> of(JsonNode configuration) {
        String price = key(configuration, "hourlyPrice").orElse("");
        String nodes = key(configuration, "nodes").orElse("2");
        String ttl = key(configuration, "ttl")
                .orElse("none")
                .toUpperCase(Locale.ROOT)
                .replace(" ", "");
        if (!price.matches(PRICE)
                || !nodes.matches("\\d{1,9}")
                || !ttl.matches("NONE|(\\d{1,6}D)?(\\d{1,6}H)?(\\d{1,6}M)?")) {
            return Optional.empty();
        }
        Optional<Duration> lifetime = Optional.of(ttl)
                .filter(text -> !text.equals("NONE"))
                .map(text -> Duration.parse(text.replaceFirst("(\\d+D)?", "P$1T") + "0S"));
        return Optional.of(new Quote(Integer.parseInt(nodes), new BigDecimal(price), lifetime));
    }

    /** For a deployed stack, whose inventory gives all nodes the same price and deadline. */
    public static Optional<Quote> of(Inventory inventory) {
        List<String> nodes = inventory.hosts();
        Map<String, ?> variables = nodes.isEmpty() ? Map.of() : inventory.variables(nodes.get(0));
        return Optional.of(String.valueOf(variables.get("hourly_price")))
                .filter(price -> price.matches(PRICE))
                .map(price -> new Quote(
                        nodes.size(), new BigDecimal(price), timeUntil(String.valueOf(variables.get("expires")))));
    }

    /** The nodes' cost over a time, rounded up to hundredths. */
    public BigDecimal costOf(Duration time) {
        return hourlyPrice
                .multiply(BigDecimal.valueOf(nodes * time.toSeconds()))
                .divide(SECONDS_AN_HOUR, 2, RoundingMode.UP);
    }

    /** Such as "2 nodes at 7.20 an hour". */
    @Override
    public String toString() {
        BigDecimal price = hourlyPrice.setScale(
                Math.max(2, hourlyPrice.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY);
        return nodes + (nodes == 1 ? " node at " : " nodes at ") + price.toPlainString() + " an hour";
    }

    private static Optional<Duration> timeUntil(String deadline) {
        try {
            return Optional.of(Duration.between(Instant.now(), Instant.parse(deadline)));
        } catch (DateTimeParseException never) {
            return Optional.empty();
        }
    }

    private static Optional<String> key(JsonNode configuration, String key) {
        return Optional.of(configuration
                        .path("fabricbench:" + key)
                        .path("value")
                        .asText()
                        .strip())
                .filter(text -> !text.isEmpty());
    }
}
