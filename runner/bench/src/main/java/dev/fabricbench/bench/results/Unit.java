package dev.fabricbench.bench.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A unit that values are stored in. Reports convert the four that are named here, and show any other as it is. */
public record Unit(@JsonValue String symbol) {
    public static final Unit SECONDS = new Unit("s");
    public static final Unit BYTES_PER_SECOND = new Unit("B/s");
    public static final Unit PER_SECOND = new Unit("1/s");
    public static final Unit COUNT = new Unit("1");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Unit {}
}
