/** Runs one task for one host: conditions, loops, retries, delegation and the module. */
@NullMarked
package dev.fabricbench.engine.task;

import org.jspecify.annotations.NullMarked;
