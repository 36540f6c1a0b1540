package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.cancel.Cancellation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;

/** Copies files as the input and output of commands, so that it needs no SFTP and works under sudo. */
final class Transfers {
    private static final Script UPLOAD =
            Script.resource(Transfers.class, "upload.sh").selfContained();
    private static final Script DOWNLOAD = new Script("exec cat -- \"$1\"", Script.Kind.SELF_CONTAINED);

    private Transfers() {}

    static void upload(
            Connection connection, Path source, String target, Optional<Become> become, Cancellation cancellation)
            throws IOException {
        Input input = Input.of(source);
        Command command = UPLOAD.call(target, Long.toString(input.size())).withInput(input);
        transfer(connection, command.withBecome(become), "write " + target, cancellation);
    }

    static void download(
            Connection connection, String source, Path target, Optional<Become> become, Cancellation cancellation)
            throws IOException {
        Path partial = target.resolveSibling(".fabricbench-download-" + UUID.randomUUID());
        TempFileCleaner.removeAtExit(partial);
        try {
            try (OutputStream file = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
                Command command = DOWNLOAD.call(source).withStdoutTo(file);
                transfer(connection, command.withBecome(become), "read " + source, cancellation);
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static void transfer(Connection connection, Command command, String action, Cancellation cancellation)
            throws IOException {
        try {
            CommandResult result = connection.run(command, cancellation);
            if (!result.succeeded()) {
                throw new IOException("cannot " + action + " on " + connection.host() + ": "
                        + result.stderr().tail(1000).strip());
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
