/** Pure parsers from the tools' output to samples, transports and findings. */
@NullMarked
package dev.fabricbench.bench.parse;

import org.jspecify.annotations.NullMarked;
