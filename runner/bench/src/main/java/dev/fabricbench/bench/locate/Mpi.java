package dev.fabricbench.bench.locate;

import java.util.List;
import java.util.Optional;

/**
 * An installation of MPI.
 *
 * @param version the first line of its {@code mpirun --version}
 * @param excluding which of Open MPI's frameworks {@code btl} and {@code oob} the site gives interfaces to exclude
 */
public record Mpi(Flavour flavour, String mpirun, String version, List<String> excluding) {
    public enum Flavour {
        OPEN_MPI,
        INTEL_MPI;

        static Optional<Flavour> of(String version) {
            if (version.startsWith("Intel")) {
                return Optional.of(INTEL_MPI);
            }
            return version.contains("Open MPI") || version.contains("OpenRTE")
                    ? Optional.of(OPEN_MPI)
                    : Optional.empty();
        }
    }
}
