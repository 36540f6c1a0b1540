package dev.fabricbench.cli.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.lab.Accounts;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Secrets of every kind do their work, and show in no output, result, process list or file that others can read. */
class SecretsIT {
    private static final String[] SECRETS = {"MARKER", Accounts.PASSWORD};

    @TempDir
    Path folder;

    @Test
    void noSecretShows() throws IOException, InterruptedException {
        Programs.onPath("ucx_perftest");
        Programs.conda("impi", "IMB-MPI1");
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Path results = folder.resolve("results");
        Path variables =
                Files.writeString(folder.resolve("vars.yaml"), "{role_credential: ROLE-MARKER, hidden: HIDDEN-MARKER}");
        Set<String> commandLines = new HashSet<>();
        try (TestLab lab = TestLab.start(LabSpec.of(2).withRealUsers());
                Exec.Running runner = Exec.of(Project.JAVA, "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + temporary)
                        .arguments("-jar", Project.RUNNER_JAR, "src/test/resources/faults/secrets.yaml", "-vvvv", "-D")
                        .arguments("--outputs", outputs(lab), "-e", "@" + variables, "--results", results)
                        .start()) {
            do {
                ProcessHandle.current().descendants().forEach(process -> commandLines.add(commandLine(process)));
            } while (!runner.process().waitFor(50, TimeUnit.MILLISECONDS));

            assertThat(runner.finish().assertSuccess().output())
                    .contains("node2 | in-plain-sight")
                    .doesNotContain(SECRETS);
            assertThat(lab.output("node2", "sudo sh -c 'cd /root; cat shell async input copy'")
                            .lines())
                    .containsExactly(
                            "HIDDEN-MARKER", "HIDDEN-MARKER", "HIDDEN-MARKER", "STACK-MARKER", "HIDDEN-MARKER");
            assertThat(lab.output(
                                    "node2",
                                    "sudo grep -rlD skip --exclude-dir=.cache MARKER /tmp /var/tmp /dev/shm /home /root | sort")
                            .lines())
                    .containsExactly("/root/async", "/root/copy", "/root/input", "/root/shell");
        }
        assertThat(String.join("\n", commandLines))
                .contains("echo in-plain-sight", "IMB-MPI1", "ucx_perftest")
                .doesNotContain(SECRETS);
        try (Stream<Path> files = Files.walk(results)) {
            assertThat(files.filter(Files::isRegularFile))
                    .contains(results.resolve("run.json"))
                    .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(SECRETS));
        }
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void temporaryFilesArePrivate() throws IOException {
        try (Scene scene = new Scene(Stage.UNARCHIVE, folder)) {
            Stage.UNARCHIVE.hold(scene);
            // The bundled playbook is unpacked into a temporary folder.
            try (Exec.Running runner = scene.runner(scene.results(), "setup").start()) {
                Stage.UNARCHIVE.awaitIn(scene, runner);

                assertThat(scene.onNode2("find ~ -name '.fabricbench-*' -printf '%m\\n'")
                                .lines())
                        .containsExactly("700", "600");
                assertThat(scene.file("tmp").toFile().listFiles())
                        .isNotEmpty()
                        .allSatisfy((File file) -> assertThat(Files.getPosixFilePermissions(file.toPath()))
                                .allMatch(permission -> permission.name().startsWith("OWNER")));
            }
            scene.assertControllerTidy();
        }
    }

    /** As {@code pulumi stack output --json --show-secrets} would print them. */
    private Path outputs(TestLab lab) throws IOException {
        Map<String, Object> hosts = new HashMap<>();
        for (String node : lab.nodes()) {
            hosts.put(node, Map.of("ansible_host", "127.0.0.1", "ansible_port", lab.port(node)));
        }
        Map<String, Object> variables = Map.of(
                "ansible_user",
                "guarded",
                "ansible_become_password",
                Accounts.PASSWORD,
                "ansible_ssh_private_key_file",
                lab.privateKey().toString(),
                "ansible_ssh_common_args",
                "-F /dev/null -o UserKnownHostsFile=" + lab.knownHosts(),
                "mpi_home",
                Programs.CACHE.resolve("impi").toString(),
                "target",
                "lab",
                "fabricbench_managed",
                true,
                "stack_secret",
                "STACK-MARKER");
        String inventory = Json.MAPPER.writeValueAsString(Map.of("nodes", Map.of("hosts", hosts, "vars", variables)));
        return Files.writeString(
                folder.resolve("outputs.json"),
                Json.MAPPER.writeValueAsString(Map.of("inventory", inventory, "token", "OUTPUT-MARKER")));
    }

    /** Not through ProcessHandle, which cuts long ones short. */
    private static String commandLine(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"), ISO_8859_1)
                    .replace('\0', ' ');
        } catch (IOException ended) {
            return "";
        }
    }
}
