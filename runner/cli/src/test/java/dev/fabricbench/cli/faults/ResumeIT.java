package dev.fabricbench.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.cli.Cli;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code --resume} adds to a run that stopped between its two steps, and when it refuses. */
class ResumeIT {
    private static final String PLAYBOOK = """
            - hosts: nodes
              gather_facts: false
              environment: {UCX_RNDV_THRESH: "{{ threshold | default('auto') }}"}
              vars: {quick_checks: skip}
              tasks:
                - name: First
                  tags: first
                  fabricbench.benchmark: &step
                    tool: ucx_perftest
                    args: -t tag_bw -s 1048576 -n {{ count | default(10) }} -w 1
                    paths: fabric-tcp
                    launches: 1
                - {fail: {}, when: stop is defined}
                - {name: Second, fabricbench.benchmark: *step}
            """;

    @TempDir
    static Path interrupted;

    private static TestLab lab;

    @TempDir
    Path results;

    @BeforeAll
    static void interruptARun() throws IOException {
        Programs.onPath("ucx_perftest");
        lab = TestLab.start(3);
        Files.writeString(interrupted.resolve("site.yaml"), PLAYBOOK);

        Cli cli = run(interrupted.resolve("results"), "-e", "stop=1");

        assertThat(cli.err()).contains("repeat the command with --results", "--resume");
    }

    @BeforeEach
    void copyIt() throws IOException {
        for (String file : List.of("run.json", "launches.jsonl")) {
            Files.copy(interrupted.resolve("results").resolve(file), results.resolve(file));
        }
    }

    @AfterAll
    static void takeDown() {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    void makesOnlyTheMissingLaunches() {
        List<Launch> before = RunFile.read(results).launches();

        Cli cli = run(results, "--resume");

        assertThat(cli.exitCode()).as(cli.err()).isZero();
        Run run = RunFile.read(results);
        assertThat(run.complete()).isTrue();
        assertThat(run.launches())
                .startsWith(before.get(0))
                .extracting(launch -> launch.slot().step())
                .containsExactly("First", "Second");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -ecount=11          | the options of step 'First' have changed
            -ethreshold=8192    | the options of step 'First' have changed
            -lnode1,node3       | the nodes of step 'First' have changed
            -einstance_id=other | node1 is now another machine
            --skip-tags=first   | step 'First' has been changed, removed or left out
            """)
    void refusesAChangeAndLeavesTheRunAsItWas(String change, String message) {
        Cli cli = run(results, "--resume", change);

        assertThat(cli.exitCode()).isEqualTo(2);
        assertThat(cli.err()).contains(message);
        assertThat(results.resolve("run.json")).hasSameBinaryContentAs(interrupted.resolve("results/run.json"));
    }

    @Test
    void saysWhenTheOptionIsMissingOrHasNothingToResume() {
        assertThat(run(results).err()).contains("finish the run in it with --resume");
        assertThat(run(results.resolve("typo"), "--resume").err()).contains("there is no run to resume");
    }

    private static Cli run(Path results, Object... options) {
        Stream<Object> usual = Stream.of(interrupted.resolve("site.yaml"), "-i", lab.inventory(), "--results", results);
        return Cli.run(Stream.concat(usual, Stream.of(options)).toArray());
    }
}
