package dev.fabricbench.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepOptionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pairs: 0                        | nor a number of partners
            pairs: every                    | nor a number of partners
            concurrent_pairs: 2             | Add pairs: all
            pairs: all, concurrent_pairs: 0 | concurrent_pairs
            pairs: all, tolerance: 100      | tolerance
            """)
    void refusesOptionsThatMakeNoSweep(String options, String message) throws IOException {
        Path playbook = Files.writeString(folder.resolve("sweep.yaml"), """
                - hosts: all
                  gather_facts: false
                  vars: {ansible_connection: local}
                  tasks:
                    - fabricbench.benchmark: {tool: ucx_perftest, args: -t tag_bw, %s}
                """.formatted(options));

        Cli refused = Cli.run(playbook, "-i", "a,b,", "--check");

        assertThat(refused.exitCode()).isNotZero();
        assertThat(refused.err()).contains(message);
    }
}
