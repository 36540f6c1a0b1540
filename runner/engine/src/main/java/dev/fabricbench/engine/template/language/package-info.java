/** Jinja's grammar and its evaluation: text to tokens, tokens to a tree, the tree to a value. */
@NullMarked
package dev.fabricbench.engine.template.language;

import org.jspecify.annotations.NullMarked;
