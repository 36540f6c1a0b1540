package dev.fabricbench.bench.results.compare;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Measurement;

/** What is the same figure in two runs. */
public record Subject(String step, String tool, String path, Figure figure) {
    static Subject of(Measurement measurement) {
        return new Subject(measurement.step(), measurement.tool(), measurement.path(), measurement.figure());
    }
}
