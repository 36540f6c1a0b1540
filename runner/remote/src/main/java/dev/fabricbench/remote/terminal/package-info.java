/** The program's terminal, which playbooks and benchmarks both print to. */
@NullMarked
package dev.fabricbench.remote.terminal;

import org.jspecify.annotations.NullMarked;
