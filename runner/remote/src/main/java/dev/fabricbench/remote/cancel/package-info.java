/** The one token through which a run is told to stop. */
@NullMarked
package dev.fabricbench.remote.cancel;

import org.jspecify.annotations.NullMarked;
