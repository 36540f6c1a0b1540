/** Finds a tool's program, its MPI and their environment on a node. */
@NullMarked
package dev.fabricbench.bench.locate;

import org.jspecify.annotations.NullMarked;
