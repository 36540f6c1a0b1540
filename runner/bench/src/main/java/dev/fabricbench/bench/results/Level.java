package dev.fabricbench.bench.results;

/** How far a figure is from the wire. A faster fabric gains less at each level. */
public enum Level implements Labelled {
    WIRE,
    COLLECTIVE,
    SHUFFLE,
    QUERY,
    /** The user's own program. */
    APPLICATION
}
