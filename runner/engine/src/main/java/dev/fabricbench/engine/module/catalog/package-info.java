/** Finds a module by any of its names. */
@NullMarked
package dev.fabricbench.engine.module.catalog;

import org.jspecify.annotations.NullMarked;
