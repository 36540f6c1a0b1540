/** Launchers, which make an immutable plan of a tool's workload and a path. */
@NullMarked
package dev.fabricbench.bench.launcher;

import org.jspecify.annotations.NullMarked;
