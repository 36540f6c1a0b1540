package dev.fabricbench.remote.connection;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A command's standard input. Large inputs are streamed, and never held in memory. */
public record Input(long size, Source source) {
    public static final Input NONE = of(new byte[0]);

    /** Opens the bytes for one reading. */
    public interface Source {
        InputStream open() throws IOException;
    }

    public static Input of(byte[] bytes) {
        return new Input(bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    public static Input of(Path file) throws IOException {
        return new Input(Files.size(file), () -> Files.newInputStream(file));
    }
}
