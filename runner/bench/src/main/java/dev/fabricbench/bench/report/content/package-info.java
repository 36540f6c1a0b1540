/** What every report says, whatever its format. */
@NullMarked
package dev.fabricbench.bench.report.content;

import org.jspecify.annotations.NullMarked;
