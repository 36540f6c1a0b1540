/** Modules that bring things to a node from elsewhere: URLs, archives and repositories. */
@NullMarked
package dev.fabricbench.engine.module.source;

import org.jspecify.annotations.NullMarked;
