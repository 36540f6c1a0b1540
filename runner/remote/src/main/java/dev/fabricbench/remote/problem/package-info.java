/** Mistakes that a user can mend, reported without a stack trace. */
@NullMarked
package dev.fabricbench.remote.problem;

import org.jspecify.annotations.NullMarked;
