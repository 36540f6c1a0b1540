package dev.fabricbench.cli.benchmark;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** The same failures under the newer UCX. */
@Tag("full")
class CondaFailuresIT extends FailuresIT {
    @BeforeAll
    static void preferConda() {
        CondaLibraries.prefer(lab);
    }
}
