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
    private static final int PIECE = 1 << 20;

    /** For the next run.json, and the reports. */
    private static final int RUN_FILES = 3;

    private final Path folder;
    private @Nullable OutputStream file;
    private long size;

    DiskSpaceReservation(Path folder) {
        this.folder = folder;
    }

    /** Grows with run.json, as far as the disk allows. */
    void keepUp() {
        long wanted = PIECE + RUN_FILES * folder.resolve(RunFile.NAME).toFile().length();
        try {
            if (file == null) {
                file = Files.newOutputStream(
                        folder.resolve(".reserve-" + UUID.randomUUID()), CREATE_NEW, DELETE_ON_CLOSE);
            }
            for (; size < wanted; size += PIECE) {
                // Zeros would take no room on a file system that compresses.
                byte[] piece = new byte[PIECE];
                ThreadLocalRandom.current().nextBytes(piece);
                file.write(piece);
            }
        } catch (IOException noRoom) {
            // What is left is better spent on results.
            release();
        }
    }

    void release() {
        try (OutputStream held = file) {
            file = null;
            size = 0;
        } catch (IOException e) {
            // Closing frees the room even if it reports an earlier failure to write.
        }
    }
}
