/** Published figures for Azure sizes and AWS instance types. */
@NullMarked
package dev.fabricbench.bench.results.reference;

import org.jspecify.annotations.NullMarked;
