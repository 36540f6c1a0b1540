/** Jinja templates and expressions, with the answers of ansible-core 2.20. */
@NullMarked
package dev.fabricbench.engine.template;

import org.jspecify.annotations.NullMarked;
