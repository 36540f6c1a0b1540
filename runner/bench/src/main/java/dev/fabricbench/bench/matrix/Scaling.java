package dev.fabricbench.bench.matrix;

import dev.fabricbench.bench.results.Labelled;

/** What happens to a program's work as it gets more nodes or ranks. */
public enum Scaling implements Labelled {
    /** The work stays the same, so ideally its time falls in proportion. */
    STRONG,
    /** The work grows in proportion, so ideally its time stays the same. */
    WEAK
}
