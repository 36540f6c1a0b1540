/** The user's own program. */
@NullMarked
package dev.fabricbench.bench.tool.custom;

import org.jspecify.annotations.NullMarked;
