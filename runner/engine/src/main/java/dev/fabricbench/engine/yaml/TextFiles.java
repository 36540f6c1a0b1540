package dev.fabricbench.engine.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The one place that turns a user's file into text. */
public final class TextFiles {
    public static final int MAX_BYTES = 16 << 20;

    private TextFiles() {}

    /**
     * Reads UTF-8 text, without its byte-order mark and with Unix line ends.
     *
     * @throws ProblemException if the file is missing, unreadable, too large or not UTF-8
     */
    public static String read(Path file) {
        String text = readVerbatim(file);
        return (text.startsWith("\ufeff") ? text.substring(1) : text).replace("\r\n", "\n");
    }

    /** Reads UTF-8 text exactly as it was saved. */
    public static String readVerbatim(Path file) {
        byte[] bytes = bytes(file);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        CoderResult result = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true);
        String decoded = text.flip().toString();
        if (result.isError() || decoded.indexOf('\0') >= 0) {
            int line = 1
                    + (int) decoded.chars()
                            .takeWhile(c -> c != 0)
                            .filter(c -> c == '\n')
                            .count();
            throw ProblemException.invalid(
                    new Location(file.toString(), line),
                    "this is not UTF-8 text: it looks like "
                            + (new String(bytes, ISO_8859_1).contains("\0")
                                    ? "UTF-16, or binary data"
                                    : "Latin-1 or Windows-1252")
                            + ". Save the file with the encoding UTF-8.");
        }
        if (Vault.isEncrypted(decoded)) {
            throw ProblemException.invalid(Location.of(file.toString()), Vault.REFUSAL);
        }
        return decoded;
    }

    /** Lists a folder's entries in the order of their names. */
    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw unreadable(folder, e);
        }
    }

    private static byte[] bytes(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw ProblemException.invalid(
                        Location.of(file.toString()),
                        "the file is larger than the limit of " + (MAX_BYTES >> 20) + " MiB. Split it.");
            }
            return bytes;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static ProblemException unreadable(Path file, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "no such file"
                : cause instanceof AccessDeniedException
                        ? "permission denied"
                        : "cannot be read: " + cause.getMessage();
        return ProblemException.invalid(Location.of(file.toString()), reason + ".");
    }
}
