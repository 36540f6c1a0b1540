/** Reaches the nodes of a Slurm job through srun, and asks Slurm what the job has. */
@NullMarked
package dev.fabricbench.remote.slurm;

import org.jspecify.annotations.NullMarked;
