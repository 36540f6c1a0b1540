package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.results.Labelled;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Collections;
import java.util.List;

/** What to make of a pattern that matches several times. */
public enum Take implements Labelled {
    FIRST,
    LAST,
    MIN,
    MAX,
    SUM,
    MEAN,
    MEDIAN;

    double of(List<Double> values) {
        return switch (this) {
            case FIRST -> values.get(0);
            case LAST -> values.get(values.size() - 1);
            case MIN -> Collections.min(values);
            case MAX -> Collections.max(values);
            case SUM -> values.stream().mapToDouble(Double::doubleValue).sum();
            case MEAN -> SUM.of(values) / values.size();
            case MEDIAN -> Medians.of(values);
        };
    }
}
