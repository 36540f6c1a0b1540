/** Draws measurements, speedups and the verdict from a step's launches. */
@NullMarked
package dev.fabricbench.bench.results.analysis;

import org.jspecify.annotations.NullMarked;
