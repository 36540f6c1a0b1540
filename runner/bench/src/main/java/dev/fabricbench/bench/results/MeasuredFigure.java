package dev.fabricbench.bench.results;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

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

    /** Where it was measured, as far as the key says: {@code rdma node3 mlx5_0}. */
    public String label() {
        return Stream.of(key.label(), Words.names(key.hosts()), Words.names(key.devices()))
                .filter(part -> !part.isEmpty())
                .collect(joining(" "));
    }
}
