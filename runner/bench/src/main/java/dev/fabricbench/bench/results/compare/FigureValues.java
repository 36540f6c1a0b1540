package dev.fabricbench.bench.results.compare;

import static java.util.stream.Collectors.toCollection;

import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.analysis.Headlines;
import dev.fabricbench.bench.results.analysis.RailResults;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The values that some runs have for one figure: its launches, and in a sweep those of all pairs on one rail.
 *
 * @param rails the same pairs, if it is a sweep's
 */
public record FigureValues(List<Measurement> measurements, List<RailResults> rails) {
    /** A sweep's only rail is not named, so that it matches a rail that has another name in another run. */
    public static Map<MeasuredFigure, FigureValues> of(List<Run> runs) {
        Map<MeasuredFigure, FigureValues> figures = new LinkedHashMap<>();
        for (Run run : runs) {
            Set<String> sweeps = new HashSet<>();
            run.steps().stream().filter(Step::sweep).forEach(sweep -> {
                sweeps.add(sweep.name());
                List<RailResults> rails = RailResults.of(run, sweep);
                rails.forEach(rail -> {
                    boolean alone = rails.stream()
                                    .filter(other -> other.subject()
                                            .anywhere()
                                            .equals(rail.subject().anywhere()))
                                    .count()
                            == 1;
                    figures.merge(
                            alone ? rail.subject().anywhere() : rail.subject(),
                            new FigureValues(rail.pairs(), List.of(rail)),
                            FigureValues::and);
                });
            });
            run.measurements().stream()
                    .filter(measurement ->
                            !sweeps.contains(measurement.step()) && !measurement.secondary() && !measurement.retest())
                    .forEach(measurement -> figures.merge(
                            MeasuredFigure.of(measurement).anywhere(),
                            new FigureValues(List.of(measurement), List.of()),
                            FigureValues::and));
        }
        return figures;
    }

    /** Those of a run's figures that stand for their curves of sizes. */
    public static Set<MeasuredFigure> headlines(Map<MeasuredFigure, FigureValues> figures) {
        Set<Measurement> shown = Set.copyOf(Headlines.shown(figures.values().stream()
                .map(values -> values.measurements.get(0))
                .toList()));
        return figures.entrySet().stream()
                .filter(figure -> shown.contains(figure.getValue().measurements.get(0)))
                .map(Map.Entry::getKey)
                .collect(toCollection(LinkedHashSet::new));
    }

    public List<Double> values() {
        List<Double> values = new ArrayList<>();
        measurements.forEach(measurement -> values.addAll(measurement.launches()));
        return values;
    }

    public double median() {
        return Medians.of(values());
    }

    /** Without the measurements that may be of another path. */
    public FigureValues proven() {
        return new FigureValues(
                measurements.stream()
                        .filter(measurement -> measurement.proofToJudgeBy() == Proof.PROVEN)
                        .toList(),
                rails);
    }

    Proof proof() {
        return measurements.stream().map(Measurement::proofToJudgeBy).reduce(Proof.PROVEN, Proof::and);
    }

    /** Tools round tiny figures to zero, and zero has no ratio. */
    public boolean positive() {
        List<Double> values = values();
        return !values.isEmpty() && values.stream().allMatch(value -> value > 0);
    }

    private FigureValues and(FigureValues more) {
        return new FigureValues(
                Stream.concat(measurements.stream(), more.measurements.stream()).toList(),
                Stream.concat(rails.stream(), more.rails.stream()).toList());
    }
}
