package dev.fabricbench.bench.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that run.json and the reports spell in lower case. */
public interface Labelled {
    String name();

    @JsonValue
    default String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
