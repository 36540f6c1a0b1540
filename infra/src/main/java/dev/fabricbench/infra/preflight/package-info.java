/** What both clouds are asked before anything is made, and what the nodes will cost. */
@NullMarked
package dev.fabricbench.infra.preflight;

import org.jspecify.annotations.NullMarked;
