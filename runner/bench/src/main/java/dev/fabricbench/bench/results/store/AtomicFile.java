package dev.fabricbench.bench.results.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.problem.ProblemException;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file so that a reader, a crash or a full disk meets the old content or the new, never half. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Writes content to a stream, and leaves it open. */
    public interface Content {
        void writeTo(OutputStream stream) throws IOException;
    }

    public static void replace(Path file, String text) {
        replace(file, stream -> stream.write(text.getBytes(UTF_8)));
    }

    public static void replace(Path file, Content content) {
        Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
        try {
            try {
                write(partial, content);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    static ProblemException cannotWrite(Path file, IOException cause) {
        return ProblemException.failed("cannot write " + file + " (" + cause.getMessage()
                + "). Check the folder's permissions and free space.");
    }

    /** Not through a channel, which an interrupt would close just when the results matter most. */
    private static void write(Path file, Content content) throws IOException {
        try (FileOutputStream stream = new FileOutputStream(file.toFile())) {
            BufferedOutputStream buffered = new BufferedOutputStream(stream);
            content.writeTo(buffered);
            buffered.flush();
            stream.getFD().sync();
        }
    }
}
