package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged runner moves many times more bytes than its heap holds. */
class LargeDataIT {
    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void gigabytesOfOutputGoToDiskAndTheRunGoesOn() throws IOException {
        Path scratch = Files.createDirectory(folder.resolve("scratch"));

        Exec.Result result = run("""
                - hosts: localhost
                  gather_facts: false
                  tasks:
                    - command: head -c 2200M /dev/zero
                    - command: echo alive
                """, "-Djava.io.tmpdir=" + scratch, "localhost,", "-e", "ansible_connection=local");

        assertThat(result.assertSuccess().output()).contains("printed 2200 MiB", "ok=2");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void fileIsStreamedThereAndBack() throws IOException {
        Path source = folder.resolve("source");
        try (RandomAccessFile file = new RandomAccessFile(source.toFile(), "rw")) {
            file.seek(200 << 20);
            file.writeBytes("end");
        }

        try (TestLab lab = TestLab.start(1)) {
            run("""
                    - hosts: nodes
                      gather_facts: false
                      tasks:
                        - copy: {src: source, dest: /tmp/large}
                        - fetch: {src: /tmp/large, dest: fetched, flat: true}
                    """, "-XX:+ExitOnOutOfMemoryError", lab.inventory()).assertSuccess();
        }

        assertThat(Files.mismatch(source, folder.resolve("fetched"))).isEqualTo(-1);
    }

    private Exec.Result run(String playbook, String jvmOption, Object inventory, Object... more) throws IOException {
        Path file = Files.writeString(folder.resolve("site.yml"), playbook);
        return Exec.of(Project.JAVA, "-Xmx48m", jvmOption, "-jar", Project.RUNNER_JAR, file, "-i", inventory)
                .arguments(more)
                .directory(folder)
                .run();
    }
}
