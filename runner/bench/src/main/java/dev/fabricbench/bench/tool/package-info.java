/** The benchmark programs that a step can drive. */
@NullMarked
package dev.fabricbench.bench.tool;

import org.jspecify.annotations.NullMarked;
