/** One run's life: its target, playbooks, reports, signals and clean-ups. */
@NullMarked
package dev.fabricbench.cli.run;

import org.jspecify.annotations.NullMarked;
