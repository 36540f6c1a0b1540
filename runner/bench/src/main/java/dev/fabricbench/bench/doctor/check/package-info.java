/** The checks, each a pure function of a survey. */
@NullMarked
package dev.fabricbench.bench.doctor.check;

import org.jspecify.annotations.NullMarked;
