package dev.fabricbench.bench.results;

import java.util.List;

/** One figure of one key in a step. With a part of the key left out, it is what several measurements have in common. */
public record MeasuredFigure(String step, MeasurementKey key, Figure figure) implements Keyed {
    public static MeasuredFigure of(Measurement measurement) {
        return new MeasuredFigure(measurement.step(), measurement.key(), measurement.figure());
    }

    /** What is the same figure in two runs, whose hosts and devices may have other names. */
    public MeasuredFigure anywhere() {
        return new MeasuredFigure(step, key.onHosts(List.of()).onDevices(List.of()), figure);
    }

    public MeasuredFigure atAnySize() {
        return new MeasuredFigure(step, key, figure.atAnySize());
    }
}
