package dev.fabricbench.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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

    @Test
    void theNoteOfAnEmptyPassphraseEndsWithItsSalt() throws IOException {
        Path path = Files.writeString(folder.resolve("Pulumi.a.yaml"), "config:\n  size: small\n");
        StackFile file = new StackFile(path);
        file.noteEmptyPassphrase();
        Files.writeString(path, "encryptionsalt: v1:a+b/c=:v1:nonce:text\n", StandardOpenOption.APPEND);
        file.noteSalt();
        assertThat(file.hasUnprotectedSecret()).isFalse();

        String withSecret = Files.readString(path).replace("size: small", "size:\n    secure: v1:nonce:text");
        Files.writeString(path, withSecret);
        assertThat(file.hasUnprotectedSecret()).isTrue();

        Files.writeString(path, withSecret.replace("v1:a+b/c=", "v1:other="));
        assertThat(file.hasUnprotectedSecret()).isFalse();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
