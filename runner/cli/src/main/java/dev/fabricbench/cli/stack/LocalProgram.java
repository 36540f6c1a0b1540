package dev.fabricbench.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A program of this machine, for short commands that read no input. */
public record LocalProgram(Path path) {
    /** How a command ended. */
    public record Answer(boolean succeeded, String output, String errors) {}

    public static Optional<LocalProgram> find(String name) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(LocalProgram::new);
    }

    public Answer ask(List<String> arguments) {
        List<String> command =
                Stream.concat(Stream.of(path.toString()), arguments.stream()).toList();
        return answerOf(new ProcessBuilder(command).redirectInput(new File("/dev/null")), path);
    }

    static Answer answerOf(ProcessBuilder command, Path program) {
        try {
            Process process = command.start();
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                    () -> text(process.getErrorStream()), task -> new Thread(task).start());
            String output = text(process.getInputStream());
            return new Answer(process.onExit().join().exitValue() == 0, output, errors.join());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot run " + program + ": " + e.getMessage(), e);
        }
    }

    private static String text(InputStream stream) {
        try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
