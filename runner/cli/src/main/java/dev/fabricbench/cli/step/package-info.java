/** The modules {@code fabricbench.benchmark} and {@code fabricbench.doctor}. */
@NullMarked
package dev.fabricbench.cli.step;

import org.jspecify.annotations.NullMarked;
