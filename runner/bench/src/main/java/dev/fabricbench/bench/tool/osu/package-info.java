/** The OSU micro-benchmarks. */
@NullMarked
package dev.fabricbench.bench.tool.osu;

import org.jspecify.annotations.NullMarked;
