package dev.fabricbench.bench.results.analysis;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A measurement, and its values by the block they were launched in. */
record Series(Measurement measurement, Map<Integer, Double> byBlock) {

    /** The launches that repeat one another. */
    private record Arm(String path, List<String> hosts, List<String> devices, boolean retest) {
        static Arm of(Launch launch) {
            Launch.Slot slot = launch.slot();
            return new Arm(slot.path(), slot.hosts(), slot.devices(), slot.retest());
        }
    }

    /** A launch and what it printed for one figure, which can be several iterations. */
    private record Reading(Launch launch, List<Sample> samples) {
        double value() {
            return Medians.of(samples.stream().map(Sample::value).toList());
        }
    }

    /** Every series of a step, in the order of its paths. */
    static List<Series> of(Step step, List<Launch> launches) {
        return launches.stream()
                .sorted(Comparator.comparingInt(
                        launch -> step.paths().indexOf(launch.slot().path())))
                .collect(groupingBy(Arm::of, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(arm -> readings(arm).entrySet().stream()
                        .map(figure -> of(step, arm, figure.getKey(), figure.getValue())))
                .toList();
    }

    private static Map<Figure, List<Reading>> readings(List<Launch> arm) {
        Map<Figure, List<Reading>> readings = new LinkedHashMap<>();
        arm.stream()
                .filter(Launch::succeeded)
                .forEach(launch -> launch.samples().stream()
                        .collect(groupingBy(Sample::figure, LinkedHashMap::new, toList()))
                        .forEach((figure, samples) -> readings.computeIfAbsent(figure, first -> new ArrayList<>())
                                .add(new Reading(launch, samples))));
        return readings;
    }

    private static Series of(Step step, List<Launch> arm, Figure figure, List<Reading> readings) {
        Launch.Slot slot = arm.get(0).slot();
        List<Double> values = readings.stream().map(Reading::value).toList();
        Optional<Interval> interval = Medians.interval(values);
        int ranks = requireNonNullElse(figure.ranks(), slot.ranks());
        Measurement measurement = new Measurement(
                step.name(),
                slot.tool(),
                figure.benchmark(),
                slot.key().withRanks(ranks),
                proof(arm),
                figure.bytes(),
                figure.metric(),
                figure.variant(),
                values,
                Medians.of(values),
                interval.map(Interval::low).orElse(null),
                interval.map(Interval::high).orElse(null),
                readings.get(0).samples().get(0).role() != Sample.Role.PRIMARY,
                Medians.outliers(values),
                (int) arm.stream().filter(Launch::failed).count(),
                readings.stream().anyMatch(reading -> reading.launch().ending().suspect() != null),
                slot.retest(),
                fullLink(readings.get(0).samples().get(0), step.linkRates().get(slot.path())),
                readings.get(0).samples().get(0).level());
        return new Series(
                measurement,
                readings.stream()
                        .collect(toMap(
                                reading -> reading.launch().slot().block(), Reading::value, (first, again) -> again)));
    }

    private static @Nullable Double fullLink(Sample sample, @Nullable Double linkRate) {
        return sample.linkFactor() == null || linkRate == null || linkRate <= 0 ? null : sample.linkFactor() * linkRate;
    }

    /** A launch that failed gave no number to prove, but can still show that the path is wrong. */
    private static Proof proof(List<Launch> arm) {
        return arm.stream()
                .filter(launch -> launch.succeeded() || launch.evidence().proof() == Proof.CONTRADICTED)
                .map(launch -> launch.evidence().proof())
                .reduce(Proof.PROVEN, Proof::and);
    }
}
