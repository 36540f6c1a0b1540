package dev.fabricbench.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabSpecTest {
    @ParameterizedTest
    @CsvSource({
        "eth0=1gbit, 1000000000",
        "node2:ib0=200Mbit/s, 200000000",
        "ib0=2.5gbit, 2500000000",
        "ib0=1500kbit, 1500000"
    })
    void readsARateAndWritesItBack(String text, long bitsPerSecond) {
        LinkRate rate = LinkRate.parse(text);

        assertThat(rate.bitsPerSecond()).isEqualTo(bitsPerSecond);
        assertThat(LinkRate.parse(rate.toString())).isEqualTo(rate);
    }

    @ParameterizedTest
    @CsvSource({
        "eth0=100mbps, is not a link rate",
        "1gbit, is not a link rate",
        "eth0=0gbit, not between",
        "ib1=1gbit, names no interface",
        "node3:ib0=1gbit, names no node",
        "uplink=1gbit, has no leaves"
    })
    void refusesARateThatWouldLimitNothing(String rate, String reason) {
        assertThatThrownBy(() -> LabSpec.of(2).withRate(rate).checkRates()).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "leaf3:uplink=1gbit, names no leaf",
        "node1:uplink=1gbit, names no leaf",
        "leaf1:eth0=1gbit, names no uplink",
        "leaf1:ib1=1gbit, names no uplink"
    })
    void refusesARateForAnUplinkThatIsNotThere(String rate, String reason) {
        assertThatThrownBy(() -> LabSpec.of(4).withLeaves(2).withRate(rate).checkRates())
                .hasMessageContaining(reason);
    }

    @Test
    void consecutiveNodesShareALeafAndNoLeafIsEmpty() {
        LabSpec spec = LabSpec.of(7).withLeaves(3);

        assertThat(spec.nodes())
                .extracting(node -> spec.leafOf(node).orElseThrow().number())
                .containsExactly(1, 1, 1, 2, 2, 3, 3);
        assertThatThrownBy(() -> spec.withLeaves(8)).hasMessageContaining("at most as many leaves as nodes");
    }

    @Test
    void theNarrowestRateForAnUplinkWinsAndLimitsNoNode() {
        LabSpec spec = LabSpec.of(4)
                .withFabricInterfaces(2)
                .withLeaves(2)
                .withRate("leaf2:ib1=10mbit")
                .withRate("leaf2:uplink=20mbit")
                .withRate("uplink=30mbit");

        assertThat(spec.uplinkRateOf(new Leaf(2), Network.fabric(1))).contains(LinkRate.parse("leaf2:ib1=10mbit"));
        assertThat(spec.uplinkRateOf(new Leaf(2), Network.fabric(0))).contains(LinkRate.parse("leaf2:uplink=20mbit"));
        assertThat(spec.uplinkRateOf(new Leaf(1), Network.fabric(1))).contains(LinkRate.parse("uplink=30mbit"));
        assertThat(spec.rateOf(new Node(4), Network.fabric(1))).isEmpty();
    }

    @Test
    void aNodesOwnRateWins() {
        LabSpec spec = LabSpec.of(2).withRate("node2:ib0=10mbit").withRate("ib0=1gbit");

        assertThat(spec.rateOf(new Node(1), Network.fabric(0))).contains(LinkRate.parse("ib0=1gbit"));
        assertThat(spec.rateOf(new Node(2), Network.fabric(0))).contains(LinkRate.parse("node2:ib0=10mbit"));
        assertThat(spec.rateOf(new Node(2), Network.ETHERNET)).isEmpty();
    }
}
