/** Figures over many runs, and whether they have drifted or stepped. */
@NullMarked
package dev.fabricbench.bench.results.history;

import org.jspecify.annotations.NullMarked;
