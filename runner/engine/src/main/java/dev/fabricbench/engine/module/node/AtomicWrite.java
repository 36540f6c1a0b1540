package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.Diff;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Input;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.ShellWords;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Replaces a file on a node in one step, or leaves it as it was. */
public record AtomicWrite(TaskHost node, RemoteFile file, WriteOptions options) {
    private static final Script WRITE = TaskHost.script(AtomicWrite.class, "write.sh");
    /** A validator is the user's program, and may leave a child behind. */
    private static final Script WRITE_AND_VALIDATE = new Script(WRITE.text(), Script.Kind.REUSED);

    private static final int OVERTAKEN = 75;
    private static final int INVALID = 76;
    private static final int LARGE = 64 * 1024;
    private static final int DIFF_LIMIT = 104_448;

    /** Makes the file, inspected with its SHA-1 digest, hold the content and have the attributes. */
    public ModuleResult ensure(Content content) {
        if (file.isDirectory()) {
            throw failed("cannot write " + file.path() + ": it is a directory.");
        }
        if (!file.isLink() && file.digest().equals(Optional.of(content.sha1()))) {
            return options.attributes().applyTo(node, file);
        }
        List<Diff> diffs = node.context().diffMode() ? List.of(diff(content)) : List.of();
        // Only a write that takes a while is worth a search of the folder for what a crash has left.
        boolean lengthy = content.isOnNode() || content.input().size() > LARGE;
        String partial = lengthy && options.validate().isEmpty()
                ? "./"
                : partialName(UUID.randomUUID().toString());
        return write(content, "any", partial).orElseThrow().withDiffs(diffs);
    }

    /**
     * Writes only if the file is still as it was inspected.
     *
     * @param lock the same for all writers who must exclude each other
     */
    Optional<ModuleResult> ifUnchanged(Content content, String lock) {
        return write(content, file.status().map(FileStatus::version).orElse("absent"), partialName(lock));
    }

    private Optional<ModuleResult> write(Content content, String version, String partialName) {
        if (node.checkMode()) {
            return Optional.of(ModuleResult.changedIf(true));
        }
        String folder = PosixPaths.dirname(file.path());
        boolean folderMissing = !file.missingFolders().isEmpty();
        if (folderMissing && !options.createFolders()) {
            throw failed("Destination directory " + folder + " does not exist");
        }
        String partial = PosixPaths.join(folder, partialName);
        String backup = options.backup() && file.resolves() ? backupName() : "";
        List<String> arguments = new ArrayList<>(List.of(file.path(), partial, content.nodePath()));
        arguments.add(content.isOnNode() ? "" : String.valueOf(content.input().size()));
        arguments.add(version);
        arguments.addAll(modeAndOwners(content));
        arguments.addAll(List.of(backup, folderMissing ? folder : "", String.valueOf(options.inPlaceIfNeeded())));
        Optional<String> text = content.asShortText();
        arguments.add(text.orElse(""));
        options.validate()
                .ifPresent(line -> ShellWords.split(line).forEach(word -> arguments.add(word.replace("%s", partial))));

        Script script = options.validate().isPresent() ? WRITE_AND_VALIDATE : WRITE;
        CommandResult result =
                node.run(script.call(arguments).withInput(text.isPresent() ? Input.NONE : content.input()));
        if (result.exitCode() == OVERTAKEN) {
            return Optional.empty();
        }
        if (result.exitCode() == INVALID) {
            return Optional.of(ModuleResult.failed("failed to validate")
                    .with(
                            "exit_status",
                            NumberUtils.toLong(result.stdout().text().strip(), INVALID))
                    .with("stderr", result.stderr().tail(DIFF_LIMIT)));
        }
        FileStatus status = FileStatus.parse(
                TaskHost.succeeded(result, "write " + file.path()).stdout().text());
        ModuleResult written = ModuleResult.changedIf(true).with(status.summary());
        return Optional.of(backup.isEmpty() ? written : written.with("backup_file", backup));
    }

    /** A new file gets the usual mode; one that is replaced keeps its own and its owners. */
    private List<String> modeAndOwners(Content content) {
        Optional<FileStatus> old = file.status().filter(status -> !status.isLink());
        int initial =
                content.permissions().or(() -> old.map(FileStatus::permissions)).orElse(0666 & ~file.umask());
        int mode = options.attributes().permissions(initial, false, file.umask());
        String inherited = old.map(status -> status.uid() + ":" + status.gid()).orElse("");
        String owner = options.attributes().ownership();
        return List.of(FileMode.format(mode), inherited, owner);
    }

    private String partialName(String tag) {
        return ".fabricbench-" + tag + extensionForValidator();
    }

    /** Validators may go by the extension. Otherwise it is left off, so that nothing takes the file for a real one. */
    private String extensionForValidator() {
        String name = PosixPaths.basename(file.path());
        return options.validate().isPresent() && name.lastIndexOf('.') > 0 ? name.substring(name.lastIndexOf('.')) : "";
    }

    private String backupName() {
        String time = Timestamps.of(Instant.now()).substring(0, 19).replace(' ', '@');
        return file.path() + "." + ThreadLocalRandom.current().nextInt(1000, 100_000) + "." + time + "~";
    }

    private Diff diff(Content content) {
        String after = content.isOnNode() ? shown(content.nodePath()) : shown(content.start(DIFF_LIMIT + 1));
        return new Diff(file.path(), file.digest().isPresent() ? shown(file.path()) : "", after);
    }

    private String shown(String path) {
        Command start = Command.program("head", "-c", String.valueOf(DIFF_LIMIT + 1), "--", path);
        return shown(node.require(start, "read " + path).stdout().bytes());
    }

    private static String shown(byte[] start) {
        return start.length > DIFF_LIMIT || ArrayUtils.contains(start, (byte) 0)
                ? "(binary, or too large to show)\n"
                : new String(start, UTF_8);
    }
}
