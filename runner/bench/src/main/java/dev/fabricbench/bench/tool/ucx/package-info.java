/** ucx_perftest. */
@NullMarked
package dev.fabricbench.bench.tool.ucx;

import org.jspecify.annotations.NullMarked;
