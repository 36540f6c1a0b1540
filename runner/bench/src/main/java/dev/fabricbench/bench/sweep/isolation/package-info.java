/** Works out from a sweep's readings what to retest, and what is at fault. It touches no node. */
@NullMarked
package dev.fabricbench.bench.sweep.isolation;

import org.jspecify.annotations.NullMarked;
