package dev.fabricbench.lab;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** The time at which a lab ends by itself, as a cloud's nodes do. It is a file, so that it can be changed. */
public final class Deadline {
    private static final String FILE = "deadline";
    private static final Duration POLL = Duration.ofSeconds(1);

    private Deadline() {}

    static void write(Path stateFolder, Optional<Instant> deadline) throws IOException {
        Path draft = Files.writeString(
                stateFolder.resolve(FILE + ".new"), deadline.orElse(Instant.MAX).toString());
        Files.move(draft, stateFolder.resolve(FILE), ATOMIC_MOVE);
    }

    /** Returns once the deadline in the current folder has passed. */
    public static void await() {
        while (Instant.now().isBefore(read())) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static Instant read() {
        try {
            return Instant.parse(Files.readString(Path.of(FILE)));
        } catch (IOException neverSet) {
            return Instant.MAX;
        }
    }
}
