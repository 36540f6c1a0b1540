package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runner as a CI system may start it: without a terminal, and with an input that stays open and silent. */
class NoTerminalIT {
    @TempDir
    Path folder;

    @Test
    void promptsAndCommandsThatReadGoOnAndTheOutputIsPlainLines() throws IOException {
        String output = runner("""
                - hosts: localhost
                  gather_facts: false
                  tasks:
                    - pause: {prompt: Press Enter}
                    - pause:
                    - command: cat
                    - shell: read -r answer || true
                    - debug: {msg: "{{ lookup('pipe', 'cat; echo piped') }}"}
                """).run().assertSuccess().output();

        assertThat(output).contains("piped").doesNotContain("\u001b", "\r");
    }

    @Test
    @Tag("full")
    void aPasswordThatNeverComesIsGivenUp() throws IOException {
        Exec.Result run =
                runner("- {hosts: localhost, tasks: []}").arguments("-K").run();

        assertThat(run.assertExit(1).stderr()).contains("-K got no password");
    }

    private Exec runner(String playbook) throws IOException {
        return Project.runner(
                        Files.writeString(folder.resolve("play.yaml"), playbook), "-i", "localhost,", "-c", "local")
                .directory(folder)
                .environment("TERM", "xterm-256color")
                .silentInput()
                .limit(Duration.ofMinutes(3));
    }
}
