/** The one list of tools. */
@NullMarked
package dev.fabricbench.bench.tool.catalog;

import org.jspecify.annotations.NullMarked;
