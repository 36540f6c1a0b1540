/** nccl-tests. */
@NullMarked
package dev.fabricbench.bench.tool.nccl;

import org.jspecify.annotations.NullMarked;
