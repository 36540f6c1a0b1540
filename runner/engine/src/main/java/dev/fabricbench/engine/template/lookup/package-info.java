/** Lookups, which also make the items of {@code with_*} loops. They read this machine, never a node. */
@NullMarked
package dev.fabricbench.engine.template.lookup;

import org.jspecify.annotations.NullMarked;
