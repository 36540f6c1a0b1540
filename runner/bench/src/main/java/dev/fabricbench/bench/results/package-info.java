/** What a run measured, as the immutable values that run.json holds. */
@NullMarked
package dev.fabricbench.bench.results;

import org.jspecify.annotations.NullMarked;
