/** perftest: ib_write_bw and its family. */
@NullMarked
package dev.fabricbench.bench.tool.perftest;

import org.jspecify.annotations.NullMarked;
