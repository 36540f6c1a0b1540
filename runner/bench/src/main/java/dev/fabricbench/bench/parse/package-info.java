/** Reads output and logs, whichever tool wrote them: their lines, runs, transports and known failures. */
@NullMarked
package dev.fabricbench.bench.parse;

import org.jspecify.annotations.NullMarked;
