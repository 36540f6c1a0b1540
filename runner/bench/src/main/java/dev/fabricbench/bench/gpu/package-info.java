/** What a launch from GPU memory needs of its nodes. */
@NullMarked
package dev.fabricbench.bench.gpu;

import org.jspecify.annotations.NullMarked;
