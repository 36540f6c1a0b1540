package dev.fabricbench.cli.run;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.doctor.Doctor;
import dev.fabricbench.bench.doctor.DoctorResult;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.cli.step.RemoteHosts;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.ssh.WarmUp;
import dev.fabricbench.remote.terminal.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code doctor}: opens the target, examines its nodes and prints what was found.
 *
 * @param capture the file in which to save what was read
 */
public record DoctorRun(UnclaimedNodes nodes, boolean json, Optional<Path> capture) {
    public ExitCode run(Terminal screen) {
        WarmUp.start();
        return Lifecycle.run(screen, this::examine);
    }

    private void examine(Lifecycle life) {
        capture.filter(file -> Files.exists(file)
                        ? !Files.isRegularFile(file)
                        : !Files.isDirectory(file.toAbsolutePath().resolveSibling("")))
                .ifPresent(file -> {
                    throw ProblemException.cannotStart(
                            "--capture needs a plain file in a folder that exists, not " + file + ".");
                });
        Capture read = Doctor.capture(nodes.open("doctor", life), life.cancellation());
        print(read.examine(), json, life);
        capture.ifPresent(read::write);
    }

    /** Examines a saved capture in place of the nodes. */
    public static ExitCode replay(Path file, Map<String, @Nullable Object> variables, boolean json, Terminal screen) {
        return Lifecycle.run(screen, life -> {
            Map<String, String> texts = new TreeMap<>();
            variables.forEach((name, value) -> texts.put(name, value == null ? "" : RemoteHosts.text(value)));
            print(Capture.read(file).with(texts).examine(), json, life);
        });
    }

    private static void print(DoctorResult diagnosis, boolean json, Lifecycle life) {
        (json ? List.of(Json.text(diagnosis)) : diagnosis.lines(life.screen().hasColour()))
                .forEach(life.screen()::styled);
        life.note(diagnosis.hasErrors() ? ExitCode.REJECTED : ExitCode.DONE);
        life.note(diagnosis.unreachable().isEmpty() ? ExitCode.DONE : ExitCode.UNREACHABLE);
    }
}
