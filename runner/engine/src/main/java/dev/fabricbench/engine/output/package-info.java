/** What a run shows while it goes. */
@NullMarked
package dev.fabricbench.engine.output;

import org.jspecify.annotations.NullMarked;
