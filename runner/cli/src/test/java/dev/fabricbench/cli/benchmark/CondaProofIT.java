package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The same traps under the newer UCX and Open MPI, whose logs and choices differ. */
@Tag("full")
class CondaProofIT extends ProofIT {
    @BeforeAll
    static void preferConda() {
        CondaLibraries.prefer(lab);
    }

    /** This UCX looks at the routes, and refuses an interface that does not lead to its peer. */
    @Test
    @Override
    void aRouteThatSendsTheBytesOverAnotherInterfaceRejectsTheRun() throws IOException {
        String route = "sudo ip route %s 10.78.0.2/32 via 10.77.0.2 dev eth0";
        lab.output("node1", route.formatted("add"));
        try {
            run.step("tool: ucx_perftest, args: -t tag_bw -n 20 -w 1, launches: 1, paths: fabric-tcp")
                    .run()
                    .assertExit(2);
        } finally {
            lab.output("node1", route.formatted("delete"));
        }

        assertThat(run.stored().measurements()).isEmpty();
        assertThat(run.stored().findings()).extracting(Finding::code).contains("route-odd", "ucx-no-transport");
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
