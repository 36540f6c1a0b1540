package dev.fabricbench.bench.sweep;

/** A pair to measure alone, for the first time or a later one. */
record Retest(Rail rail, Pair pair, int attempt) {}
