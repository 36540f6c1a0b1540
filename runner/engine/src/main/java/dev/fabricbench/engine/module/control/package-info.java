/** Modules that work on the controller: variables, messages, checks and the inventory. */
@NullMarked
package dev.fabricbench.engine.module.control;

import org.jspecify.annotations.NullMarked;
