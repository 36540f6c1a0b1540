/** What a benchmark program is to a step. Each has a package below this one, and a line in {@code catalog.Tools}. */
@NullMarked
package dev.fabricbench.bench.tool;

import org.jspecify.annotations.NullMarked;
