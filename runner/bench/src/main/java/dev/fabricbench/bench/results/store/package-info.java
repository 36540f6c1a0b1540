/** Keeps a run's folder: run.json and the raw outputs. */
@NullMarked
package dev.fabricbench.bench.results.store;

import org.jspecify.annotations.NullMarked;
