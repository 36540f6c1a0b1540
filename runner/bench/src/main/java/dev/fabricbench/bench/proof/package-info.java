/** Decides from counters and logs which network a launch really used. */
@NullMarked
package dev.fabricbench.bench.proof;

import org.jspecify.annotations.NullMarked;
