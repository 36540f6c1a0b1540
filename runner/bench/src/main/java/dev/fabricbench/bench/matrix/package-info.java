/** The settings that a step tries in all their combinations. */
@NullMarked
package dev.fabricbench.bench.matrix;

import org.jspecify.annotations.NullMarked;
