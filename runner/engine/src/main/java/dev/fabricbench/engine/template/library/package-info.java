/**
 * Filters, tests, methods and functions.
 *
 * <p>Each family is an enum with a switch, not a table of lambdas, which a cold JVM takes far longer to link.
 */
@NullMarked
package dev.fabricbench.engine.template.library;

import org.jspecify.annotations.NullMarked;
