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

    private static final String SALT_NOTE = " That holds for the salt ";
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

    /**
     * Whether to give Pulumi the empty passphrase. One in the environment may be meant for other stacks, so it yields if
     * the file still has the salt that was made with none. Only Pulumi knows which stack is selected, so for that one
     * any file of the project counts.
     */
    static boolean takesEmptyPassphrase(StackName name, boolean environmentHasOne) {
        if (environmentHasOne) {
            return of(name).filter(StackFile::isSaltedWithEmptyPassphrase).isPresent();
        }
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
        write(NO_PASSPHRASE + " If Pulumi asks, press Enter. Store no secret here.\n" + rest);
    }

    /** Ties the note to the salt that Pulumi has just made. A new passphrase gets a new salt, and so ends the note. */
    public void noteSalt() {
        salt().filter(any -> hasEmptyPassphrase())
                .ifPresent(salt -> write(text().replaceFirst(
                                Pattern.quote(NO_PASSPHRASE) + "(" + Pattern.quote(SALT_NOTE) + "\\S+)?",
                                Matcher.quoteReplacement(NO_PASSPHRASE + SALT_NOTE + salt + "."))));
    }

    /** Whether it has a value of {@code pulumi config set --secret} that anyone could decrypt. */
    public boolean hasUnprotectedSecret() {
        return isSaltedWithEmptyPassphrase() && value("secure").isPresent();
    }

    private boolean isSaltedWithEmptyPassphrase() {
        return salt().filter(salt -> text().contains(NO_PASSPHRASE + SALT_NOTE + salt + "."))
                .isPresent();
    }

    /** Pulumi writes {@code v1:SALT:} and then a known text, encrypted. */
    private Optional<String> salt() {
        return value("encryptionsalt")
                .map(line -> line.split(":", -1))
                .filter(parts -> parts.length > 2)
                .map(parts -> parts[1]);
    }

    private void write(String text) {
        try {
            Files.writeString(path, text);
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
