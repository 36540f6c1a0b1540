/** What modules share for working on a node: commands, paths, file status and atomic writes. */
@NullMarked
package dev.fabricbench.engine.module.node;

import org.jspecify.annotations.NullMarked;
