package dev.fabricbench.cli.benchmark;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
/** The same traps under the newer UCX and Open MPI, whose logs and choices differ. */
@Tag("full")
class CondaProofIT extends ProofIT {
    @BeforeAll
    static void preferConda() {
        CondaLibraries.prefer(lab);
    }

    @Override
    Path mpirun() {
        return CondaLibraries.program("mpirun");
    }

    /** The wrapper would call conda-forge's own compiler. */
    @Override
    String compiler() {
        return "OMPI_CC=cc " + CondaLibraries.program("mpicc");
    }
}
