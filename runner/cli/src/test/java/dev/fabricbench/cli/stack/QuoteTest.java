package dev.fabricbench.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.engine.inventory.Inventory;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuoteTest {
    @ParameterizedTest
    @CsvSource({
        "4, 7.20, 6h, 172.80",
        "'', 1, 90m, 3.00",
        "1, 2, 1D 12h, 72.00",
        "3, 1, 2d, 144.00",
        "1, 0.001, 10m, 0.01"
    })
    void theMostIsNodesTimesPriceTimesTtl(String nodes, String price, String ttl, String most) {
        Quote quote = configured(nodes, price, ttl).orElseThrow();

        assertThat(quote.costOf(quote.lifetime().orElseThrow())).isEqualTo(most);
    }

    @Test
    void thereIsNoLimitWithoutATtlAndNoQuoteWithoutAPrice() {
        assertThat(configured("2", "1", "none").orElseThrow().lifetime()).isEmpty();
        assertThat(configured("2", "", "6h")).isEmpty();
        assertThat(configured("2", "$7", "6h")).isEmpty();
        assertThat(Quote.of(Inventory.parse("nodes: {hosts: {a: }}", "test"))).isEmpty();
    }

    @Test
    void aDeployedStackIsPricedFromItsInventory() {
        Quote quote = Quote.of(Inventory.parse(
                        "nodes: {hosts: {a: , b: }, vars: {hourly_price: 7.2, expires: never}}", "test"))
                .orElseThrow();

        assertThat(quote).hasToString("2 nodes at 7.20 an hour");
        assertThat(quote.costOf(Duration.ofMinutes(30))).isEqualTo("7.20");
    }

    private static Optional<Quote> configured(String nodes, String price, String ttl) {
        ObjectNode configuration = JsonNodeFactory.instance.objectNode();
        configuration.putObject("fabricbench:nodes").put("value", nodes);
        configuration.putObject("fabricbench:hourlyPrice").put("value", price);
        configuration.putObject("fabricbench:ttl").put("value", ttl);
        return Quote.of(configuration);
    }
}
