/** Hosts, their groups and variables, and the patterns that select them. */
@NullMarked
package dev.fabricbench.engine.inventory;

import org.jspecify.annotations.NullMarked;
