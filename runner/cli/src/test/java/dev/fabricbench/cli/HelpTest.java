package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "doctor",
                "watch",
                "inventory",
                "lab up",
                "lab down",
                "parse",
                "report",
                "compare",
                "history",
                "init",
                "new",
                "ci preview",
                "ci prepare",
                "ci report",
                "ci destroy",
                "ci sweep",
                "completion"
            })
    void everyCommandShowsAnExampleOfItself(String command) {
        assertThat(Cli.run((Object[]) (command + " --help").split(" ")).out())
                .containsPattern("Example: .*fabricbench " + command);
    }

    @ParameterizedTest
    @CsvSource({
        "doc, doctor",
        "accep, acceptance",
        "acceptance --resum, --resume",
        "lab do, down",
        "doctor --capt, --capture"
    })
    void bashCompletesCommandsPlaybooksAndOptions(String typed, String completed, @TempDir Path folder)
            throws IOException {
        Path script = Files.writeString(
                folder.resolve("completion.bash"), Cli.run("completion", "bash").out());

        String offered = Exec.of("bash", "-c", """
                        source "$1"
                        COMP_LINE="fabricbench $2"
                        read -ra COMP_WORDS <<<"$COMP_LINE"
                        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                        _complete_fabricbench
                        echo "${COMPREPLY[@]}"
                        """, "bash", script, typed).run().stdout();

        assertThat(offered.strip()).isEqualTo(completed);
    }
}
