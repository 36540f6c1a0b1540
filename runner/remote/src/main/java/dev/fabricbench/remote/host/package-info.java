/** Turns a host's inventory variables into the way to reach it. */
@NullMarked
package dev.fabricbench.remote.host;

import org.jspecify.annotations.NullMarked;
