/** Starts and stops Ray around a driver, for one launch or for several. */
@NullMarked
package dev.fabricbench.bench.ray;

import org.jspecify.annotations.NullMarked;
