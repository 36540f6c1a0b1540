/** The network hardware of the nodes: its devices, its counters, and the paths that traffic can take. */
@NullMarked
package dev.fabricbench.bench.fabric;

import org.jspecify.annotations.NullMarked;
