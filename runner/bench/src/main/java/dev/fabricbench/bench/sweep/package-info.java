/** Measures pairs of hosts, and works out which node, adapter or link is to blame for the slow ones. */
@NullMarked
package dev.fabricbench.bench.sweep;

import org.jspecify.annotations.NullMarked;
