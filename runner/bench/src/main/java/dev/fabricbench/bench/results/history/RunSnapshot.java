package dev.fabricbench.bench.results.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.analysis.AdapterReach;
import dev.fabricbench.bench.results.compare.FigureValues;
import dev.fabricbench.bench.results.compare.SetupDifference;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The little of a run that its history needs.
 *
 * @param cluster the name that the user gave it, or empty; runs of different names have histories of their own
 * @param setup the kernel, driver, firmware and so on of its nodes, and the arguments of its steps
 */
public record RunSnapshot(
        String id,
        @Nullable Instant started,
        String cluster,
        Verdict verdict,
        Map<String, String> setup,
        List<Point> figures) {
    static final String ARGUMENTS_OF = "args of ";

    /**
     * A headline figure on a proven path.
     *
     * @param worstNode in a sweep, the node whose median was worst
     */
    public record Point(
            MeasuredFigure subject,
            double value,
            @Nullable String worstNode,
            @Nullable Double worstValue) {
        public Point {
            if (!(value > 0 && Double.isFinite(value))) {
                throw new IllegalArgumentException("a figure's value must be a number above 0");
            }
        }
    }

    public RunSnapshot {
        setup = Collections.unmodifiableMap(new TreeMap<>(setup));
        figures = List.copyOf(figures);
    }

    public static RunSnapshot of(Run run) {
        Map<MeasuredFigure, FigureValues> figures = FigureValues.of(List.of(run));
        Set<String> blamed = run.blamed();
        Invocation invocation = run.invocation();
        return new RunSnapshot(
                run.id(),
                invocation == null ? null : invocation.started(),
                invocation == null ? "" : requireNonNullElse(invocation.cluster(), ""),
                run.verdict(),
                setup(run),
                FigureValues.headlines(figures).stream()
                        .flatMap(subject ->
                                point(
                                        subject,
                                        requireNonNull(figures.get(subject)).proven(),
                                        blamed)
                                        .stream())
                        .toList());
    }

    /** Other arguments explain a step as well as another kernel does. */
    private static Map<String, String> setup(Run run) {
        Map<String, String> setup = new TreeMap<>(SetupDifference.ofNodes(run, true));
        run.steps()
                .forEach(step -> Optional.ofNullable(step.options().get("args"))
                        .ifPresent(arguments -> setup.put(ARGUMENTS_OF + "'" + step.name() + "'", arguments)));
        return setup;
    }

    private static Optional<Point> point(MeasuredFigure subject, FigureValues values, Set<String> blamed) {
        if (values.values().isEmpty() || values.median() <= 0 || !Double.isFinite(values.median())) {
            return Optional.empty();
        }
        Optional<AdapterReach> worst = values.rails().stream()
                .flatMap(rail -> AdapterReach.on(rail, blamed).values().stream())
                .min(Comparator.comparingDouble(AdapterReach::share).thenComparing(AdapterReach::host));
        return Optional.of(new Point(
                subject,
                values.median(),
                worst.map(AdapterReach::host).orElse(null),
                worst.map(AdapterReach::value).orElse(null)));
    }
}
