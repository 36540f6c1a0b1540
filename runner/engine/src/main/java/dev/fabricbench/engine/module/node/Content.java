package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.connection.Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a file is to hold.
 *
 * @param nodePath the file on the node that holds it, or an empty text if it comes as input
 * @param permissions those that a copy within a node inherits
 */
public record Content(Input input, String nodePath, String sha1, Optional<Integer> permissions) {
    private static final int SHORT = 4096;

    public static Content of(byte[] bytes) {
        return new Content(Input.of(bytes), "", Digests.sha1(bytes), Optional.empty());
    }

    public static Content of(String text, Charset encoding) {
        if (!encoding.equals(UTF_8) && !encoding.newEncoder().canEncode(text)) {
            throw failed("the text has a character that " + encoding + " lacks.");
        }
        return of(text.getBytes(encoding));
    }

    /** A file on the controller, which is streamed. */
    public static Content of(Path file) {
        try {
            return new Content(Input.of(file), "", Digests.sha1(file), Optional.empty());
        } catch (IOException e) {
            throw ControllerFiles.unreadable(file, e);
        }
    }

    /** A file on the node, inspected with its SHA-1 digest. */
    public static Content of(RemoteFile file) {
        String sha1 =
                file.digest().orElseThrow(() -> failed("cannot copy " + file.path() + ": " + file.obstacle() + "."));
        return new Content(Input.NONE, file.path(), sha1, file.status().map(FileStatus::permissions));
    }

    public Content withoutPermissions() {
        return new Content(input, nodePath, sha1, Optional.empty());
    }

    public boolean isOnNode() {
        return !nodePath.isEmpty();
    }

    /** A few lines of ASCII, which a shell writes by itself. That spares the node two processes. */
    Optional<String> asShortText() {
        return isOnNode() || input.size() > SHORT
                ? Optional.empty()
                : Optional.of(new String(start(SHORT), ISO_8859_1)).filter(text -> text.matches("[\\t\\n -~]+"));
    }

    /** At most that many first bytes of content that comes as input. */
    public byte[] start(int length) {
        try (InputStream stream = input.source().open()) {
            return stream.readNBytes(length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
