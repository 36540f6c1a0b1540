package dev.fabricbench.bench.results.store;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Room in the results folder that is given up for the last write, so that a disk that fills loses no launch. It is a
 * file without a name, which not even KILL leaves behind.
 */
final class DiskSpaceReservation {
    private static final int SIZE = 1 << 20;

    private final Path folder;
    private @Nullable OutputStream file;

    DiskSpaceReservation(Path folder) {
        this.folder = folder;
    }

    /** Takes the room, unless it is held already or the disk has none. */
    void hold() {
        if (file != null) {
            return;
        }
        try {
            file = Files.newOutputStream(folder.resolve(".reserve-" + UUID.randomUUID()), CREATE_NEW, DELETE_ON_CLOSE);
            // Zeros would take no room on a file system that compresses.
            byte[] filling = new byte[SIZE];
            ThreadLocalRandom.current().nextBytes(filling);
            file.write(filling);
        } catch (IOException noRoom) {
            // What is left is better spent on results.
            release();
        }
    }

    void release() {
        try (OutputStream held = file) {
            file = null;
        } catch (IOException e) {
            // Closing frees the room even if it reports an earlier failure to write.
        }
    }
}
