package dev.fabricbench.infra.preflight;

import dev.fabricbench.infra.config.ClusterConfig;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What one node costs an hour.
 *
 * @param currency empty for the user's own price
 * @param source whose price it is
 */
public record Price(BigDecimal hourly, String currency, String source) {
    public static Price listed(BigDecimal dollars, String cloud, boolean spot) {
        return new Price(
                dollars, " USD", spot ? cloud + "'s Spot price of today, which can rise" : cloud + "'s list price");
    }

    /** States the cost by the user's price or else the cloud's, and returns the price that it took. */
    public static Optional<BigDecimal> announce(
            ClusterConfig cluster, Supplier<Optional<Price>> listed, Messages messages) {
        Optional<Price> price = cluster.hourlyPrice()
                .map(own -> new Price(own, "", "the stack's hourlyPrice"))
                .or(listed);
        messages.notes()
                .accept(price.map(known -> known.describe(cluster))
                        .orElse("Cost: unknown. Set hourlyPrice to the price of one node to have it stated."));
        return price.map(Price::hourly);
    }

    private String describe(ClusterConfig cluster) {
        BigDecimal all = hourly.multiply(BigDecimal.valueOf(cluster.nodes()));
        String most = cluster.ttl()
                .map(ttl -> "at most "
                        + money(all.multiply(BigDecimal.valueOf(ttl.duration().toMinutes()))
                                .divide(BigDecimal.valueOf(60), 2, RoundingMode.UP))
                        + " within the ttl of " + ttl)
                .orElse("without limit, as ttl is none");
        return "Cost: %s an hour for %s x %s, and %s. This is by %s, and leaves out disks, addresses and traffic."
                .formatted(money(all), cluster.nodes(), cluster.size(), most, source);
    }

    private String money(BigDecimal amount) {
        return amount.setScale(2, RoundingMode.UP).toPlainString() + currency;
    }
}
