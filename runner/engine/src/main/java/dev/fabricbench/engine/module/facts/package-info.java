/** Gathers facts about a node in one round trip. */
@NullMarked
package dev.fabricbench.engine.module.facts;

import org.jspecify.annotations.NullMarked;
