package dev.fabricbench.bench.results;

import com.fasterxml.jackson.annotation.JsonValue;

/** The units that values are stored in; only reports convert. */
public enum Unit {
    SECONDS("s"),
    BYTES_PER_SECOND("B/s"),
    PER_SECOND("1/s"),
    COUNT("1");

    private final String symbol;

    Unit(String symbol) {
        this.symbol = symbol;
    }

    @JsonValue
    public String symbol() {
        return symbol;
    }
}
