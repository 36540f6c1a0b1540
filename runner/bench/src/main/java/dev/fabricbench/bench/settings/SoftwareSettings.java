package dev.fabricbench.bench.settings;

import dev.fabricbench.remote.connection.HostVariables;
import java.util.Optional;

/**
 * Where a host's MPI and benchmarks are installed.
 *
 * @param root what stands before the places where images keep them; usually empty
 */
public record SoftwareSettings(
        String root, Optional<String> mpiHome, Optional<String> mpiModule, Optional<String> condaEnvironment) {
    static SoftwareSettings read(HostVariables variables) {
        return new SoftwareSettings(
                variables.first("software_root").orElse(""),
                variables.first("mpi_home"),
                variables.first("mpi_module"),
                variables.first("conda_env"));
    }
}
