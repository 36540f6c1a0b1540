package dev.fabricbench.bench.results.compare;

import dev.fabricbench.bench.results.Interval;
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

    /** Zero has no ratio, so only launches that all lie beyond the old ones show a change. Equal medians show none. */
    Optional<Change> changeWithZeros(double tolerance) {
        List<Double> then = old.stream().flatMap(one -> one.values().stream()).toList();
        double before = Medians.of(then);
        if (before == current.median()) {
            return Optional.empty();
        }
        Interval was = Interval.spanning(then);
        Interval is = Interval.spanning(current.values());
        boolean fell = is.high() < (1 - tolerance) * was.low();
        boolean rose = is.low() > (1 + tolerance) * was.high();
        boolean shown = (fell || rose)
                && Math.min(then.size(), current.values().size()) >= Shift.FEWEST
                && current.proof() == Proof.PROVEN
                && old.stream().allMatch(one -> one.proof() == Proof.PROVEN);
        Change.Outcome outcome =
                rose == subject.figure().metric().higherIsBetter() ? Change.Outcome.BETTER : Change.Outcome.WORSE;
        return Optional.of(new Change(
                subject,
                before,
                current.median(),
                null,
                shown ? outcome : Change.Outcome.NOT_JUDGED,
                shown ? "" : "A figure was 0 in some launches, so it has no ratio to judge.",
                true));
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
