package dev.fabricbench.cli.newstack;

import dev.fabricbench.cli.stack.StackFile;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;

/** What this machine keeps of a stack that {@code new} made: its SSH key, and whether it is still being made. */
record KeyFolder(Path path) {
    /** Two projects can each have a stack of one name. */
    static KeyFolder of(StackFile file, Map<String, String> environment) {
        Path state = Optional.ofNullable(environment.get("XDG_STATE_HOME"))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .orElseGet(() ->
                        Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".local/state"));
        String name = file.path().getFileName().toString().replaceAll("^Pulumi\\.|\\.yaml$", "");
        return new KeyFolder(state.resolve("fabricbench/keys")
                .resolve(name + "-" + Integer.toHexString(file.path().toString().hashCode())));
    }

    boolean isUnfinished() {
        return Files.exists(marker());
    }

    void begin() {
        try {
            Files.createDirectories(path);
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            Files.writeString(marker(), "");
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot make the folder for the stack's key: " + e);
        }
    }

    void finish() {
        try {
            Files.delete(marker());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot remove " + marker(), e);
        }
    }

    private Path marker() {
        return path.resolve("unfinished");
    }
}
