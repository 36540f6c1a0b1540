package dev.fabricbench.cli.stack;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A stack's {@code Pulumi.NAME.yaml}, for the little that must be known of it before Pulumi can be asked. */
public record StackFile(Path path) {
    /** Pulumi keeps comments when it rewrites the file. */
    private static final String NO_PASSPHRASE = "# The passphrase of this stack is empty.";

    private static final String PROJECT = "Pulumi.yaml";

    /** The folder of the Pulumi project in or above the current one. */
    public static Optional<Path> projectFolder() {
        return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isRegularFile(folder.resolve(PROJECT)))
                .findFirst();
    }

    public static Optional<StackFile> of(StackName name) {
        return projectFolder()
                .flatMap(folder -> name.configurationFile().map(folder::resolve))
                .map(StackFile::new);
    }

    /** Only Pulumi knows which stack is selected, so for that one any file of the project counts. */
    static boolean hasEmptyPassphrase(StackName name) {
        Stream<StackFile> files = name.given().isPresent()
                ? of(name).stream()
                : projectFolder().stream()
                        .flatMap(folder -> TextFiles.list(folder).stream())
                        .filter(file -> file.getFileName().toString().matches("Pulumi\\..+\\.yaml"))
                        .map(StackFile::new);
        return files.anyMatch(file -> file.text().contains(NO_PASSPHRASE));
    }

    public boolean hasEmptyPassphrase() {
        return text().contains(NO_PASSPHRASE);
    }

    public void noteEmptyPassphrase() {
        if (hasEmptyPassphrase()) {
            return;
        }
        // Pulumi drops the comments of a file that has nothing else.
        String rest = text().isBlank() ? "config:\n  fabricbench:nodes: \"2\"\n" : text();
        try {
            Files.writeString(path, NO_PASSPHRASE + " It holds no secret. If Pulumi asks, press Enter.\n" + rest);
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot write " + path + ": " + e);
        }
    }

    /** The value on a key's own line, as written. A key of the project may lack its namespace. */
    public Optional<String> value(String key) {
        Matcher line = Pattern.compile(
                        "(?m)^[ \t]*(?:fabricbench:)?" + Pattern.quote(key) + ":(?:[ \t]+(.*?))?(?:[ \t]+#.*)?$")
                .matcher(text());
        return line.find()
                ? Optional.of(requireNonNullElse(line.group(1), "").strip().replaceAll("^[\"']|[\"']$", ""))
                : Optional.empty();
    }

    private String text() {
        return Files.isRegularFile(path) ? TextFiles.read(path) : "";
    }
}
