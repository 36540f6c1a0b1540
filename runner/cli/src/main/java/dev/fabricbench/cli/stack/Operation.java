package dev.fabricbench.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.cancel.Cancellation;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * One {@code pulumi up} or {@code destroy}, followed to its end.
 *
 * <p>Pulumi is never killed, since its state would then miss what the cloud has just made. For the same reason it
 * writes to a file: a pipe would end it as soon as the runner died.
 */
final class Operation {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);
    /** Pulumi handles SIGINT only once it has its lock. Before that it dies, without saying whose the stack is. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    private static final Duration SLOWEST_START = Duration.ofMinutes(1);
    private static final Pattern BEGUN = Pattern.compile("(Updating|Destroying|Previewing update) \\(.*");
    private static final Pattern CLOSING = Pattern.compile("Diagnostics:|error: .*");

    private final Pulumi pulumi;
    private final StackName stack;
    private final Consumer<String> progress;
    private final ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();
    private final StringBuilder closingText = new StringBuilder();
    private final Instant started = Instant.now();
    private Instant interruptible = started.plus(SLOWEST_START);
    private Instant lastShown = started;

    Operation(Pulumi pulumi, StackName stack, Consumer<String> progress) {
        this.pulumi = pulumi;
        this.stack = stack;
        this.progress = progress;
    }

    OperationResult run(List<String> arguments, Cancellation cancellation) {
        try {
            Path file = Files.createTempFile("fabricbench-pulumi", ".log");
            try (InputStream log = new BufferedInputStream(Files.newInputStream(file))) {
                Process process = start(arguments, file);
                follow(process, log, cancellation);
                return new OperationResult(
                        stack,
                        process.pid(),
                        process.exitValue() == 0,
                        closingText.toString().strip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot run " + stack.command(arguments.get(0)) + ": " + e, e);
        }
    }

    private Process start(List<String> arguments, Path log) throws IOException {
        try {
            return pulumi.command(arguments)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } finally {
            // Both ends have it open, and without a name it cannot be left behind.
            Files.delete(log);
        }
    }

    private void follow(Process process, InputStream log, Cancellation cancellation) throws IOException {
        boolean interrupted = false;
        while (process.isAlive()) {
            read(log);
            // Only once: at a second SIGINT, Pulumi abandons its operations.
            if (cancellation.isCancelled() && !interrupted && Instant.now().isAfter(interruptible)) {
                interrupted = true;
                new ProcessBuilder("/bin/sh", "-c", "kill -s INT " + process.pid()).start();
            }
            if (Instant.now().isAfter(lastShown.plus(LONGEST_SILENCE))) {
                show("Pulumi is still at work, after "
                        + Duration.between(started, Instant.now()).toMinutes() + " min.");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        read(log);
        endLine();
    }

    private void read(InputStream log) throws IOException {
        for (int next = log.read(); next >= 0; next = log.read()) {
            if (next == '\n') {
                endLine();
            } else {
                unfinishedLine.write(next);
            }
        }
    }

    /** Errors are held back, so that their explanation can stand above them. The diagnostics repeat each. */
    private void endLine() {
        String line = unfinishedLine.toString(UTF_8).stripTrailing();
        unfinishedLine.reset();
        if (BEGUN.matcher(line).matches()) {
            interruptible = Instant.now().plus(SETTLING);
        }
        if (!closingText.isEmpty() || CLOSING.matcher(line).matches()) {
            closingText.append(line).append('\n');
        } else if (!line.isEmpty() && !line.contains(" error: ")) {
            show(line);
        }
    }

    private void show(String line) {
        lastShown = Instant.now();
        progress.accept(line);
    }
}
