/** Finds what is wrong with a cluster's nodes, on request and before each benchmark. It changes nothing. */
@NullMarked
package dev.fabricbench.bench.doctor;

import org.jspecify.annotations.NullMarked;
