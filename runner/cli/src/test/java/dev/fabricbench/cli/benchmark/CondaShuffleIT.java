package dev.fabricbench.cli.benchmark;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** The same shuffles under Open MPI 5, which the environment of RAPIDS brings. */
@Tag("full")
class CondaShuffleIT extends ShuffleIT {
    @BeforeAll
    static void preferConda() {
        CondaLibraries.prefer(lab);
        // Open MPI 5 gives ranks its own folder of libraries, which Debian's ucx_perftest cannot use.
        onAll("sed -i 's|/usr/bin/ucx_perftest|%s|' miniforge3/envs/cudf-polars/bin/ucx_perftest"
                .formatted(CondaLibraries.program("ucx_perftest")));
        onAll("cd miniforge3/envs/cudf-polars/bin && rm orted && ln -sf '%s' '%s' '%s' ."
                .formatted(
                        CondaLibraries.program("mpirun"),
                        CondaLibraries.program("prted"),
                        CondaLibraries.program("prterun")));
    }
}
