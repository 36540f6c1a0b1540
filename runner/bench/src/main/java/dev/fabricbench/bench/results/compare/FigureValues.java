package dev.fabricbench.bench.results.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The values that some runs have for one figure: its launches, and in a sweep those of all pairs. */
record FigureValues(List<Measurement> measurements) {
    static Map<Subject, FigureValues> of(List<Run> runs) {
        Map<Subject, FigureValues> readings = new LinkedHashMap<>();
        primary(runs)
                .collect(groupingBy(Subject::of, LinkedHashMap::new, toList()))
                .forEach((subject, measurements) -> readings.put(subject, new FigureValues(measurements)));
        return readings;
    }

    static Stream<Measurement> primary(List<Run> runs) {
        return runs.stream()
                .flatMap(run -> run.measurements().stream())
                .filter(measurement -> !measurement.secondary() && !measurement.retest());
    }

    List<Double> values() {
        return measurements.stream()
                .flatMap(measurement -> measurement.launches().stream())
                .toList();
    }

    double median() {
        return Medians.of(values());
    }

    boolean contradicted() {
        return measurements.stream().anyMatch(measurement -> measurement.proof() == Proof.CONTRADICTED);
    }

    /** Tools round tiny figures to zero, and zero has no ratio. */
    boolean positive() {
        return !values().isEmpty() && values().stream().allMatch(value -> value > 0);
    }
}
