/** Reports from a stored run: the files in its folder, and the terminal's. */
@NullMarked
package dev.fabricbench.bench.report;

import org.jspecify.annotations.NullMarked;
