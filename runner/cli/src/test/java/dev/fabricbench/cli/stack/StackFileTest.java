package dev.fabricbench.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackFileTest {
    @TempDir
    Path folder;

    @Test
    void readsTheSameHoweverTheFileWasSaved() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 200; round++) {
            String quote = pick(random, "", "\"", "'");
            String text = pick(random, "", "\uFEFF")
                    + String.join(
                            pick(random, "\n", "\r\n"),
                            "#   pulumi config set allowSshFrom: 203.0.113.7/32",
                            "config:",
                            "  # size: small",
                            "  fabricbench:diskSizeGb: 9",
                            "  " + pick(random, "", "fabricbench:") + "size:" + pick(random, " ", "   ") + quote
                                    + "g7e.12xlarge" + quote + pick(random, "", " ", "  # two GPUs"))
                    + pick(random, "", "\n");
            StackFile file = new StackFile(Files.writeString(folder.resolve("Pulumi.a.yaml"), text));

            assertThat(file.value("allowSshFrom")).as(text).isEmpty();
            assertThat(file.hasEmptyPassphrase()).isFalse();
            file.noteEmptyPassphrase();
            assertThat(file.hasEmptyPassphrase()).isTrue();
            assertThat(file.value("size")).as(text).contains("g7e.12xlarge");
            assertThat(file.path()).content().doesNotContain("\uFEFF");
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
