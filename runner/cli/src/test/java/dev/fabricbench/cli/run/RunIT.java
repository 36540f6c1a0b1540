package dev.fabricbench.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.cli.Workspace;
import dev.fabricbench.lab.Accounts;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.remote.terminal.Terminal;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runner as a process: its signals, its pipes and what it leaves behind. */
class RunIT {
    private static final String WAITING = """
            - hosts: all
              gather_facts: false
              tasks:
                - shell: echo $$ > {{ inventory_hostname }}.pid; while echo waiting; do sleep 0.2; done
            """;

    private Workspace workspace;
    private Path temporary;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) throws IOException {
        workspace = new Workspace(folder);
        temporary = Files.createDirectory(folder.resolve("tmp"));
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalStopsTheCommandsAndRemovesWhatWasUnpacked(String signal, int exitCode) throws IOException {
        try (Exec.Running runner = runner(workspace.write("site.yaml", WAITING), "imb", "-i", "a,", "-c", "local", "-v")
                .start()) {
            runner.awaitOutput("a | waiting");
            assertThat(temporary).isNotEmptyDirectory();
            runner.signal(signal);

            assertThat(runner.finish().assertExit(exitCode).output())
                    .contains("Interrupted.", "PLAY RECAP")
                    .doesNotContain("\tat ");
        }
        assertCommandHasEnded();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aClosedPipeEndsTheRun() throws IOException {
        Exec.of(
                        "bash",
                        "-o",
                        "pipefail",
                        "-c",
                        "\"$@\" 2>&1 | grep -q waiting",
                        "-",
                        Project.JAVA,
                        "-jar",
                        Project.RUNNER_JAR)
                .arguments(workspace.write("site.yaml", WAITING), "-i", "a,", "-c", "local", "-v")
                .run()
                .assertExit(141);

        assertCommandHasEnded();
    }

    @Test
    void runsOnALabOfItsOwnAndRemovesIt() {
        TestLab.assumeLinux();
        Path playbook = workspace.write("site.yaml", """
                - hosts: nodes
                  tasks:
                    - {command: id -un, become: true, register: user}
                    - {command: uname -n, delegate_to: node2, register: delegate}
                    - assert:
                        that: [ansible_hostname == inventory_hostname, user.stdout == 'root', delegate.stdout == 'node2']
                """);

        Exec.Result result =
                runner(playbook, "--lab", 2, "--rate", "eth0=1gbit").run().assertSuccess();

        assertThat(result.stdout()).containsPattern("node1 +: ok=4 ").containsPattern("node2 +: ok=4 ");
        assertThat(result.stderr()).contains("eth0");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void takesTheSudoPasswordFromStandardInputAndNeverShowsIt() {
        Path playbook =
                workspace.write("site.yaml", "- hosts: nodes\n  gather_facts: false\n  tasks: [command: id -un]");
        try (TestLab lab = TestLab.start(LabSpec.of(1).withRealUsers())) {
            Exec runner = runner(playbook, "-i", lab.inventory(), "-e", "ansible_user=guarded", "-bK", "-vvvv");

            assertThat(runner.input(Accounts.PASSWORD + "\n")
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("node1 | root")
                    .doesNotContain(Accounts.PASSWORD);
            assertThat(runner.input("WRONG-MARKER\n").run().assertExit(2).output())
                    .contains("sudo")
                    .doesNotContain("MARKER");
        }
    }

    @Test
    void refusesAnArgumentThatTheLocaleWouldGarble() {
        TestLab.assumeLinux();
        Exec.Result result = Exec.of(
                        "bash",
                        "-c",
                        "\"$@\" -e name=$'\\xc3\\xb1'",
                        "-",
                        Project.JAVA,
                        "-jar",
                        Project.RUNNER_JAR,
                        "imb")
                .environment("LC_ALL", "C")
                .run();

        assertThat(result.assertExit(1).stderr()).contains("LC_ALL=C.UTF-8");
    }

    @Test
    void runsThatStartTogetherGetFoldersOfTheirOwnAndLeaveNoEmptyOne() {
        Terminal screen = new Terminal(
                new PrintWriter(new StringWriter()), new PrintWriter(new StringWriter()), Optional.empty(), Map.of());
        List<Path> folders = new ArrayList<>();

        Lifecycle.run(
                screen,
                life -> IntStream.range(0, 2)
                        .forEach(run -> folders.add(ResultsFolder.standard(Instant.EPOCH, "imb", life)
                                .path())));

        assertThat(folders)
                .containsExactly(Path.of("results/19700101T000000Z-imb"), Path.of("results/19700101T000000Z-imb-2"))
                .allSatisfy(folder -> assertThat(folder).doesNotExist());
    }

    private Exec runner(Object... arguments) {
        return Exec.of(Project.JAVA, "-Djava.io.tmpdir=" + temporary, "-jar", Project.RUNNER_JAR)
                .arguments(arguments)
                .directory(workspace.folder());
    }

    private void assertCommandHasEnded() throws IOException {
        long pid = Long.parseLong(
                Files.readString(workspace.folder().resolve("a.pid")).strip());
        await().until(() -> ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isEmpty());
    }
}
