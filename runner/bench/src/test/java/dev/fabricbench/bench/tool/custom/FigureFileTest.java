package dev.fabricbench.bench.tool.custom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real run.sh, around commands that treat their file in different ways. */
class FigureFileTest {
    private static final String FILE = "my result's.txt";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "echo at 2 >>\"$0\"|at 2",
                "echo at 22 >\"$0\"|at 22",
                "rm \"$0\"; echo at 3 >\"$0\"|at 3",
                "sleep 0.1; echo at 1 >\"$0\"|at 1"
            })
    void onlyWhatTheLaunchWroteCounts(String command, String expected) throws IOException {
        Files.writeString(folder.resolve(FILE), "at 1\n");

        assertThat(run(command).text(Optional.of(FILE))).isEqualTo(expected + "\n");
    }

    @Test
    void aFileThatWasLeftAloneHasNoFigureAndStays() throws IOException {
        Path file = Files.writeString(folder.resolve(FILE), "at 1\n");
        ProgramOutput output = run("printf 'at 5'");

        assertThatThrownBy(() -> output.text(Optional.of(FILE))).hasMessageContaining("wrote nothing");
        assertThat(output.text(Optional.empty())).isEqualTo("at 5");
        assertThat(file).hasContent("at 1");
    }

    @Test
    void aNewFileIsKeptApartFromTheOutputAndAHugeOneIsRefused() {
        ProgramOutput output = run("echo at 5; printf 'at 6' >\"$0\"");

        assertThat(output.text(Optional.empty())).isEqualTo("at 5\n");
        assertThat(output.text(Optional.of(FILE))).isEqualTo("at 6");
        assertThatThrownBy(() -> run("head -c 5000000 /dev/zero >\"$0\"").text(Optional.of(FILE)))
                .hasMessageContaining("more than 4 MB");
    }

    private ProgramOutput run(String command) {
        TestLab.assumeLinux();
        List<String> words = HelperScript.of(CustomLauncher.class, "run.sh")
                .words(folder.toString(), FILE, "--", "sh", "-c", command, FILE);
        return ProgramOutput.of(Exec.of(words.toArray()).run().assertSuccess().stdout(), List.of());
    }
}
