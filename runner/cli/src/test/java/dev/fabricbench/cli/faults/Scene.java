package dev.fabricbench.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two nodes and a controller, ready for one stage of site.yaml. The runner reaches node2 through node1, so that its
 * connection crosses a network that can be cut. The test keeps the lab's own way in.
 */
final class Scene implements AutoCloseable {
    static final long PAYLOAD_BYTES = 16 << 20;

    private static final String MAKE_PAYLOAD = "truncate -s " + PAYLOAD_BYTES;
    private static final String WEB_SERVER = "/usr/bin/python3 -m http.server --bind node1";

    private final Stage stage;
    private final Path folder;
    private final TestLab lab;
    private final SmallDisk disk;

    Scene(Stage stage, Path folder) throws IOException {
        Programs.onPath("nft");
        Programs.onPath("ucx_perftest");
        if (stage == Stage.IMB) {
            Programs.conda("impi", "IMB-MPI1");
        }
        this.stage = stage;
        this.folder = folder;
        this.lab = TestLab.start(2);
        this.disk = SmallDisk.at(folder.resolve("disk"));
        Files.copy(Path.of("src/test/resources/faults/site.yaml"), folder.resolve("site.yaml"));
        Files.writeString(
                folder.resolve("behind-node1.ini"), """
                [nodes]
                node2 ansible_host=10.77.0.2 ansible_port=22 ansible_ssh_common_args="-F %s -J node1 -o UserKnownHostsFile=%s"
                """.formatted(lab.sshConfig(), folder.resolve("known_hosts")));
        String files =
                "mkdir tmp; " + MAKE_PAYLOAD + " payload; tar cf payload.tar --transform s/payload/file/ payload";
        Exec.of("sh", "-ec", files).directory(folder).run().assertSuccess();
        onNode2("mkdir /srv/work; " + MAKE_PAYLOAD + " /srv/payload");
        if (stage.needsWebServer()) {
            lab.output("node1", "cd /srv; " + MAKE_PAYLOAD + " payload; setsid -f " + WEB_SERVER + " >/dev/null 2>&1");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !lab.output("node1", "ss -Hltn sport 8000").isEmpty());
        }
    }

    Stage stage() {
        return stage;
    }

    TestLab lab() {
        return lab;
    }

    /** The controller's disk, which takes the results and what is fetched. */
    SmallDisk disk() {
        return disk;
    }

    Path results() {
        return disk.root().resolve("results");
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    String onNode2(String command) {
        return lab.output("node2", command);
    }

    Exec runner(Path results, Object... options) {
        return runnerInside(List.of(), results).arguments(options);
    }

    Exec runnerInside(List<String> wrapper, Path results) {
        return Exec.of(wrapper.toArray())
                .arguments(Project.JAVA, "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + file("tmp"))
                .arguments("-jar", Project.RUNNER_JAR, "site.yaml", "-t", stage, "--results", results)
                .arguments("-i", lab.inventory(), "-i", "behind-node1.ini", "-e", "controller_disk=" + disk.root())
                .directory(folder)
                .limit(Duration.ofMinutes(5));
    }

    /** Waits until the run has no process left on a node. */
    void awaitIdle(String node) {
        await().atMost(Duration.ofMinutes(3))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(500))
                .pollDelay(Duration.ZERO)
                .untilAsserted(() -> assertThat(lab.strayProcesses(node)).isSubsetOf(WEB_SERVER));
    }

    /** Asserts that no temporary file is left on node2 or the controller. */
    void assertTidy() {
        assertThat(onNode2("find /srv /tmp /dev/shm ~ -name '*fabricbench-*'")).isEmpty();
        assertControllerTidy();
    }

    void assertControllerTidy() {
        await().pollDelay(Duration.ZERO).atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(file("tmp")).isEmptyDirectory();
            try (Stream<Path> files = Files.walk(disk.root())) {
                assertThat(files.map(path -> path.getFileName().toString())).noneMatch(name -> name.startsWith("."));
            }
        });
    }

    /** The size of the file that the stage writes, or 0 if there is none. */
    long delivered() {
        return stage == Stage.FETCH
                ? disk.root().resolve("file").toFile().length()
                : Long.parseLong(onNode2("stat -c %s /srv/work/file || echo 0"));
    }

    @Override
    public void close() {
        disk.close();
        lab.close();
    }
}
