/** The PDS-H queries of cuDF-Polars. */
@NullMarked
package dev.fabricbench.bench.tool.pdsh;

import org.jspecify.annotations.NullMarked;
