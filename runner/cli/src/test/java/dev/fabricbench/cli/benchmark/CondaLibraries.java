package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.nio.file.Path;

/** conda-forge's UCX 1.22 and Open MPI 5, which AWS nodes get. Debian's are 1.13 and 4.1. */
final class CondaLibraries {
    private CondaLibraries() {}

    static Path program(String name) {
        return Programs.conda("ucx", name);
    }

    /** Puts them first on every node's PATH. */
    static void prefer(TestLab lab) {
        String folder = program("ucx_perftest").getParent().toString();
        for (String node : lab.nodes()) {
            lab.output(node, "echo 'export PATH=\"" + folder + ":$PATH\"' >~/.bashrc");
            assertThat(lab.output(node, "ucx_info -v; mpirun --version")).contains("1.22.", "(Open MPI) 5.");
        }
    }
}
