/** Watches the traffic of whatever runs on the nodes. It launches nothing and changes nothing. */
@NullMarked
package dev.fabricbench.bench.watch;

import org.jspecify.annotations.NullMarked;
