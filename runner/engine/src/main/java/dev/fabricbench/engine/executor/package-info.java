/** Runs plays: batches, blocks, includes, handlers and the recap. */
@NullMarked
package dev.fabricbench.engine.executor;

import org.jspecify.annotations.NullMarked;
