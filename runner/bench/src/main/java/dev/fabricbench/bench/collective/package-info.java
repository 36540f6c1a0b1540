/** Narrows a collective that is slow, hangs or fails down to the nodes that cause it. */
@NullMarked
package dev.fabricbench.bench.collective;

import org.jspecify.annotations.NullMarked;
