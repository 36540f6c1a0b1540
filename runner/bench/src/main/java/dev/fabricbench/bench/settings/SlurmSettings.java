package dev.fabricbench.bench.settings;

import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.NodeAllocation;
import java.util.List;
import java.util.Optional;

/**
 * How ranks are started on a node of a Slurm job.
 *
 * @param node its name in Slurm, where that is not the host's name
 * @param srun whether srun starts the ranks, and not mpirun
 * @param mpiPlugin the value for srun's {@code --mpi}
 */
public record SlurmSettings(
        NodeAllocation allocation, Optional<String> node, boolean srun, Optional<String> mpiPlugin) {
    static Optional<SlurmSettings> read(HostVariables variables) {
        return NodeAllocation.of(variables)
                .map(allocation -> new SlurmSettings(
                        allocation, variables.first("ansible_host"), srun(variables), variables.first("slurm_mpi")));
    }

    private static boolean srun(HostVariables variables) {
        String launcher = variables.first("mpi_launcher").orElse("mpirun");
        if (!List.of("mpirun", "srun").contains(launcher)) {
            throw ProblemException.failed("mpi_launcher must be mpirun or srun, not '" + launcher + "'.");
        }
        return launcher.equals("srun");
    }
}
