package dev.fabricbench.bench.locate;

import java.util.Optional;

/** An installation of MPI, with the first line of its {@code mpirun --version}. */
public record Mpi(Flavour flavour, String mpirun, String version) {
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
