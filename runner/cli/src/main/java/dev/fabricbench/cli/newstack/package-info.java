/** The command {@code new}: from a cloud's sign-in to a stack that is ready for {@code --up}. */
@NullMarked
package dev.fabricbench.cli.newstack;

import org.jspecify.annotations.NullMarked;
