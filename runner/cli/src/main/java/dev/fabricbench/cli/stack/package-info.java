/** Pulumi stacks, driven through the {@code pulumi} CLI. */
@NullMarked
package dev.fabricbench.cli.stack;

import org.jspecify.annotations.NullMarked;
