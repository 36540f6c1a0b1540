/** Modules that make, copy and examine whole files. */
@NullMarked
package dev.fabricbench.engine.module.file;

import org.jspecify.annotations.NullMarked;
