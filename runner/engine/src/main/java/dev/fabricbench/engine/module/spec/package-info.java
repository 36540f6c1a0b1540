/** Declares what a module accepts and returns, for validation, typed access and the manual. */
@NullMarked
package dev.fabricbench.engine.module.spec;

import org.jspecify.annotations.NullMarked;
