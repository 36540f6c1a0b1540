/** What a host's variables say, as typed values. No other package looks a variable up by its name. */
@NullMarked
package dev.fabricbench.bench.settings;

import org.jspecify.annotations.NullMarked;
