/** Runs commands in long-lived shells, over any transport that carries bytes. */
@NullMarked
package dev.fabricbench.remote.shell;

import org.jspecify.annotations.NullMarked;
