package dev.fabricbench.remote.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ShellWordsTest {
    @Provide
    Arbitrary<List<String>> words() {
        Arbitrary<String> syntax = Arbitraries.of(
                "'", "\"", "\\", " ", "\n", "\r", "\t", "$(id)", "`id`", "$HOME", "~", "*", "#", ";", "=", "a", "-n",
                "!", "{a,b}", "%s", "é", "😀", "\1", "\177");
        Arbitrary<String> anything =
                Arbitraries.strings().withCharRange('\1', '\u07ff').ofMaxLength(4);
        return Arbitraries.oneOf(syntax, syntax, anything)
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces))
                .list()
                .ofMinSize(1)
                .ofMaxSize(20);
    }

    @Provide
    Arbitrary<String> shells() {
        return Arbitraries.of("/bin/sh", "bash");
    }

    @Property(tries = 100, seed = "1")
    void shellReadsBackTheSameWords(@ForAll("shells") String shell, @ForAll("words") List<String> words)
            throws IOException {
        byte[] printed = run(shell, "printf '%s\\0' " + ShellWords.join(words));

        assertThat(new String(printed, UTF_8)).isEqualTo(words.stream().collect(joining("\0", "", "\0")));
    }

    @Property(tries = 100, seed = "2")
    void shellPrintsBackTheSameBytes(@ForAll("shells") String shell, @ForAll byte[] bytes) throws IOException {
        assertThat(run(shell, "printf %b " + ShellWords.quoteBytes(bytes))).isEqualTo(bytes);
    }

    @Property(tries = 500, seed = "3")
    void splitUndoesJoin(@ForAll("words") List<String> words) {
        assertThat(ShellWords.split(ShellWords.join(words))).isEqualTo(words);
    }

    @Example
    void refusesWhatNoWordCanHold() {
        assertThatIllegalArgumentException().isThrownBy(() -> ShellWords.quote("a\0b"));
        assertThatIllegalArgumentException().isThrownBy(() -> ShellWords.split("it's"));
    }

    private static byte[] run(String shell, String line) throws IOException {
        Process process = new ProcessBuilder(shell).redirectErrorStream(true).start();
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write((line + "\n").getBytes(UTF_8));
        }
        return process.getInputStream().readAllBytes();
    }
}
