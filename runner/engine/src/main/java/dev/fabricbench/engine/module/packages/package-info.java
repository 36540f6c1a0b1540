/** Modules for packages and their repositories. */
@NullMarked
package dev.fabricbench.engine.module.packages;

import org.jspecify.annotations.NullMarked;
