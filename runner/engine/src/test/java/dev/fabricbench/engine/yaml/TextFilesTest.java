package dev.fabricbench.engine.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
    @TempDir
    private Path folder;

    @Test
    void dropsTheByteOrderMarkAndCarriageReturns() throws IOException {
        Path file = Files.writeString(folder.resolve("my vars.yaml"), "\ufeffa: é\r\nb: 1\r\n");

        assertThat(TextFiles.read(file)).isEqualTo("a: é\nb: 1\n");
        assertThat(TextFiles.readVerbatim(file)).isEqualTo("\ufeffa: é\r\nb: 1\r\n");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16, 1, UTF-16", "UTF-16LE, 1, UTF-16", "x-UTF-16LE-BOM, 1, UTF-16", "ISO-8859-1, 2, Latin-1"})
    void namesAnotherEncodingAsTheCause(String charset, int line, String named) throws IOException {
        Path file = Files.writeString(folder.resolve("vars.yaml"), "a: 1\nb: café\n", Charset.forName(charset));

        assertThatThrownBy(() -> TextFiles.read(file))
                .hasMessageContainingAll("vars.yaml:" + line, named, "Save the file");
    }

    @Test
    void refusesAnEndlessFileAtTheLimit() {
        assertThatThrownBy(() -> TextFiles.read(Path.of("/dev/zero"))).hasMessageContaining("limit of 16 MiB");
    }

    @Test
    void explainsWhatCannotBeRead() {
        assertThatThrownBy(() -> TextFiles.read(folder.resolve("nope"))).hasMessageEndingWith("nope: no such file.");
        assertThatThrownBy(() -> TextFiles.read(folder)).hasMessageContaining("cannot be read");
    }
}
