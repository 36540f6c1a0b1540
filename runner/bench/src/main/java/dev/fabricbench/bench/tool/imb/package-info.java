/** The Intel MPI Benchmarks. */
@NullMarked
package dev.fabricbench.bench.tool.imb;

import org.jspecify.annotations.NullMarked;
