/** Which leaf switch each adapter is cabled to. */
@NullMarked
package dev.fabricbench.bench.topology;

import org.jspecify.annotations.NullMarked;
