/** libcudf's shuffle benchmark. */
@NullMarked
package dev.fabricbench.bench.tool.shuffle;

import org.jspecify.annotations.NullMarked;
