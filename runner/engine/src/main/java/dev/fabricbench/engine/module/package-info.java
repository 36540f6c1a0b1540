/** The contract between the engine and the modules that tasks name. */
@NullMarked
package dev.fabricbench.engine.module;

import org.jspecify.annotations.NullMarked;
