/** Medians, speedups and their intervals, with a launch as the unit. */
@NullMarked
package dev.fabricbench.bench.results.statistics;

import org.jspecify.annotations.NullMarked;
