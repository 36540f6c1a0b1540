/** Whether a new run is better or worse than old ones, beyond noise and a tolerance. */
@NullMarked
package dev.fabricbench.bench.results.compare;

import org.jspecify.annotations.NullMarked;
