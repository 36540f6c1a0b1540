/** Modules that run the user's commands, now or in the background. */
@NullMarked
package dev.fabricbench.engine.module.command;

import org.jspecify.annotations.NullMarked;
