/** Carries out plans under a watchdog on each node. */
@NullMarked
package dev.fabricbench.bench.launch;

import org.jspecify.annotations.NullMarked;
