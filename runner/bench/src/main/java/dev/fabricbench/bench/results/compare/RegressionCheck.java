package dev.fabricbench.bench.results.compare;

import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.statistics.Medians;
import dev.fabricbench.bench.results.statistics.Shift;
import java.util.List;
import java.util.Optional;

/**
 * Judges one figure.
 *
 * @param old its readings in each old deployment that has it
 */
record RegressionCheck(MeasuredFigure subject, List<FigureValues> old, FigureValues current, boolean sameNodes) {
    Change change(double risk, double tolerance, boolean headline) {
        List<FigureValues> usable = old.stream()
                .map(FigureValues::proven)
                .filter(FigureValues::positive)
                .toList();
        List<Double> medians = (usable.isEmpty() ? old : usable)
                .stream().map(FigureValues::median).toList();
        double before = Medians.of(medians);
        Optional<String> obstacle = obstacle(usable);
        if (obstacle.isPresent()) {
            return new Change(
                    subject, before, current.median(), null, Change.Outcome.NOT_JUDGED, obstacle.get(), headline);
        }
        Shift shift = sameNodes
                ? Shift.between(usable.get(0).values(), current.proven().values())
                : Shift.fromDeployments(medians, current.proven().values());
        return Change.judged(subject, before, current.median(), shift.ratios(risk), tolerance, headline);
    }

    private Optional<String> obstacle(List<FigureValues> usable) {
        if (current.proof() == Proof.CONTRADICTED
                || (usable.isEmpty() && old.get(0).proof() == Proof.CONTRADICTED)) {
            return Optional.of("A path was contradicted, so its numbers are not its own.");
        }
        if (!current.proven().positive() || usable.isEmpty()) {
            return Optional.of("A path is not proven, so its numbers may not be its own.");
        }
        if (!sameNodes && usable.size() < Shift.FEWEST) {
            return Optional.of(
                    "The new run is on other nodes, and nodes differ by more than launches do. Give old runs from at least "
                            + Shift.FEWEST + " deployments, not " + usable.size() + ".");
        }
        if (current.proven().values().size() < Shift.FEWEST
                || (sameNodes && usable.get(0).values().size() < Shift.FEWEST)) {
            return Optional.of("Fewer than " + Shift.FEWEST + " launches decide nothing.");
        }
        return Optional.empty();
    }
}
