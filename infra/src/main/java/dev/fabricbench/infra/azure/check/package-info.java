/** Asks Azure, by GET requests alone, whether it would take a stack. The provider has no functions for this. */
@NullMarked
package dev.fabricbench.infra.azure.check;

import org.jspecify.annotations.NullMarked;
