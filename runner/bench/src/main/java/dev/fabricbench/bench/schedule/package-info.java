/** The order of a step's launches. */
@NullMarked
package dev.fabricbench.bench.schedule;

import org.jspecify.annotations.NullMarked;
