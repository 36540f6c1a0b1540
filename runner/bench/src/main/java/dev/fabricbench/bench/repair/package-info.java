/** What is done about a bad node: the lists of good and bad ones, tickets, and the choice of nodes for a recheck. */
@NullMarked
package dev.fabricbench.bench.repair;

import org.jspecify.annotations.NullMarked;
