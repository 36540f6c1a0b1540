/** Progress, tables and findings as lines for a terminal. */
@NullMarked
package dev.fabricbench.bench.report.terminal;

import org.jspecify.annotations.NullMarked;
