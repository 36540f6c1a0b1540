package dev.fabricbench.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs a program from a test and keeps what it prints. */
public final class Exec {
    private final ProcessBuilder builder = new ProcessBuilder(new ArrayList<>());
    private String input = "";
    private boolean inputStaysOpen;
    private Duration limit = Duration.ofMinutes(10);

    private Exec() {}

    public static Exec of(Object... command) {
        return new Exec().arguments(command);
    }

    public Exec arguments(Object... arguments) {
        Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
        return this;
    }

    public Exec directory(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    public Exec environment(String name, Object value) {
        return environment(Map.of(name, value.toString()));
    }

    public Exec environment(Map<String, String> variables) {
        builder.environment().putAll(variables);
        return this;
    }

    public Exec without(String variable) {
        builder.environment().remove(variable);
        return this;
    }

    public Exec input(String text) {
        input = text;
        return this;
    }

    /** Leaves standard input open and silent, so that a program that reads it hangs. */
    public Exec silentInput() {
        inputStaysOpen = true;
        return this;
    }

    /** Only ends a hung test; it is no assertion on speed. */
    public Exec limit(Duration duration) {
        limit = duration;
        return this;
    }

    public Result run() {
        try (Running running = start()) {
            return running.finish();
        }
    }

    public Running start() {
        try {
            Path out = Files.createTempFile("exec", ".out");
            Path err = Files.createTempFile("exec", ".err");
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            if (!inputStaysOpen) {
                try (OutputStream stdin = process.getOutputStream()) {
                    stdin.write(input.getBytes(UTF_8));
                }
            }
            return new Running(process, out, err, limit);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public record Result(int exit, String stdout, String stderr) {
        public String output() {
            return stdout + stderr;
        }

        public Result assertExit(int expected) {
            assertThat(exit).as(() -> "exit code, after:\n" + output()).isEqualTo(expected);
            return this;
        }

        public Result assertSuccess() {
            return assertExit(0);
        }
    }

    /** A started program. Closing it ends the program if it still runs. */
    public record Running(Process process, Path out, Path err, Duration limit) implements AutoCloseable {
        public String output() {
            return read(out) + read(err);
        }

        public void awaitOutput(String text) {
            waitUntil(() -> output().contains(text) || !process.isAlive());
            assertThat(output()).contains(text);
        }

        /** Sends a signal by its name, such as INT. */
        public void signal(String name) {
            Exec.of("sh", "-c", "kill -s $0 $1", name, process.pid()).run().assertSuccess();
        }

        public Result finish() {
            waitUntil(() -> !process.isAlive());
            return new Result(process.exitValue(), read(out), read(err));
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
            out.toFile().delete();
            err.toFile().delete();
        }

        private void waitUntil(Supplier<Boolean> condition) {
            await().atMost(limit)
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(20))
                    .untilAsserted(
                            () -> assertThat(condition.get()).as(this::output).isTrue());
        }

        private static String read(Path file) {
            try {
                return new String(Files.readAllBytes(file), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
