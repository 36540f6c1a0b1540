/** Gathers what the checks need from all nodes at once. It judges nothing. */
@NullMarked
package dev.fabricbench.bench.doctor.facts;

import org.jspecify.annotations.NullMarked;
