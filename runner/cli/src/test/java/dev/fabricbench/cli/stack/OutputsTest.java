package dev.fabricbench.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputsTest {
    private static final String SAVED = """
            {
              "expires": "never",
              "inventory": "{\\"nodes\\":{\\"hosts\\":{\\"a\\":{\\"key\\":\\"/home/Zoë/my key\\"},\\"b\\":{}}}}"
            }
            """;

    @TempDir
    Path folder;

    @Test
    void readsAFileHoweverItWasSaved() throws IOException {
        for (String text : List.of(SAVED, "\ufeff" + SAVED.replace("\n", " \t\r\n"), "\n\n" + SAVED.strip())) {
            Inventory inventory = Outputs.read(save(text)).inventory();

            assertThat(inventory.select("nodes")).containsExactly("a", "b");
            assertThat(inventory.variables("a")).containsEntry("key", "/home/Zoë/my key");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                   | is not a JSON object
            Current stack outputs (4):                           | is not a JSON object
            {"inventory": "{                                     | invalid JSON
            {}                                                   | nothing is deployed; run `pulumi up`
            {"url": "x"}                                         | no text under 'inventory'
            {"inventory": "[secret]"}                            | --show-secrets
            {"inventory": "{nodes: {hosts: {}}}"}                | has no nodes
            {"inventory": "{}", "expires": "tomorrow"}           | 'tomorrow'
            {"inventory": "{}", "expires": "2020-01-01T00:00:00Z"} | expired at 2020-01-01T00:00:00Z
            """)
    void saysWhatIsWrongWithAFile(String text, String reason) throws IOException {
        assertCannotStart(save(text), reason);
    }

    @Test
    void namesAMissingFileAndAWrongEncoding() throws IOException {
        assertCannotStart(folder.resolve("absent.json"), "no such file");
        assertCannotStart(Files.writeString(folder.resolve("powershell.json"), SAVED, UTF_16), "UTF-8");
    }

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("my outputs.json"), text);
    }

    private static void assertCannotStart(Path file, String reason) {
        assertThatExceptionOfType(ProblemException.class)
                .isThrownBy(() -> Outputs.read(file).inventory())
                .withMessageContainingAll(file.toString(), reason)
                .extracting(ProblemException::category)
                .isEqualTo(ProblemException.Category.CANNOT_START);
    }
}
