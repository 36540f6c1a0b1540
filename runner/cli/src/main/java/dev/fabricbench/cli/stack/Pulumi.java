package dev.fabricbench.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The {@code pulumi} program. It runs apart from the terminal, and never waits for input. */
record Pulumi(Path program) {
    private static final Script DETACH = Script.resource(Pulumi.class, "detach.sh");

    /** How a short command ended. */
    record Answer(boolean succeeded, String output, String errors) {}

    static Pulumi find() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "pulumi").toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(Pulumi::new)
                .orElseThrow(() -> ProblemException.cannotStart("the `pulumi` CLI is not on PATH; install it from"
                        + " https://www.pulumi.com/docs/install/, or name the hosts with -i, --outputs or --lab 2."));
    }

    ProcessBuilder command(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH.text(), "detach", program.toString()));
        command.addAll(arguments);
        command.addAll(List.of("--non-interactive", "--color=never"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectInput(new File("/dev/null"));
        builder.environment().put("PULUMI_SKIP_UPDATE_CHECK", "true");
        return builder;
    }

    Answer ask(List<String> arguments) {
        try {
            Process process = command(arguments).start();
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
