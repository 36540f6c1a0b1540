/** The command line: arguments, wiring and the terminal. */
@NullMarked
package dev.fabricbench.cli;

import org.jspecify.annotations.NullMarked;
