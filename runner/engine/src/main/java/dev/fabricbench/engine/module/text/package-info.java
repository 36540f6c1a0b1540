/** Modules that edit text files. Each edit is a pure function of the text. */
@NullMarked
package dev.fabricbench.engine.module.text;

import org.jspecify.annotations.NullMarked;
