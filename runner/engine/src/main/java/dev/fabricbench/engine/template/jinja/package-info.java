/** Puts the language, the library and the lookups together as the one implementation of Templates. */
@NullMarked
package dev.fabricbench.engine.template.jinja;

import org.jspecify.annotations.NullMarked;
