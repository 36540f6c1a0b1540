/** Runs one benchmark step: finds what it needs, launches it on each path in turn, and records what was proven. */
@NullMarked
package dev.fabricbench.bench.step;

import org.jspecify.annotations.NullMarked;
