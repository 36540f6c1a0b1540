package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.yaml.Vault;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Finds the files on the controller that tasks name. */
public final class ControllerFiles {
    public static final Option<Boolean> DECRYPT = Option.bool(
                    "decrypt",
                    "With `false`, a file that Vault has encrypted is sent as it is. Otherwise it fails the task.")
            .orElse(true);

    private ControllerFiles() {}

    /** Gives a file that is about to be sent, unless the task expects it to be decrypted. */
    public static Path sendable(Path file, ModuleArguments arguments) {
        if (arguments.get(DECRYPT) && Vault.isEncrypted(file)) {
            throw failed(file + ": " + Vault.REFUSAL);
        }
        return file;
    }

    /** Looks in each folder of the search path, first in its subfolder of this kind, such as "templates". */
    public static Path find(TaskContext context, String kind, String name) {
        Path relative = UserPaths.expand(name);
        Set<Path> candidates = new LinkedHashSet<>();
        for (Path folder : context.searchPath()) {
            candidates.add(folder.resolve(kind).resolve(relative));
            candidates.add(folder.resolve(relative));
        }
        return candidates.stream()
                .filter(Files::exists)
                .findFirst()
                .map(found -> found.toAbsolutePath().normalize())
                .orElseThrow(() -> failed("Could not find or access '" + name + "' on the controller. Looked for: "
                        + candidates.stream().map(Path::toString).collect(joining(", "))));
    }

    /** The folder against which relative destinations are resolved. */
    public static Path playbookFolder(TaskContext context) {
        return Path.of(context.variable("playbook_dir").map(Object::toString).orElse(""))
                .toAbsolutePath();
    }

    public static Path realPath(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static int permissions(Path file) {
        try {
            return (Integer) Files.getAttribute(file, "unix:mode") & 07777;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static ProblemException unreadable(Path file, IOException cause) {
        return failed("cannot read " + file + " on the controller: " + reason(cause) + ".");
    }

    /** Says why in words, also for the exceptions whose message is just a path. */
    public static String reason(IOException cause) {
        if (cause instanceof FileSystemException onFile && onFile.getReason() == null) {
            String kind = cause.getClass().getSimpleName().replace("Exception", "");
            return String.join(" ", StringUtils.splitByCharacterTypeCamelCase(kind))
                            .toLowerCase(Locale.ROOT) + ": " + onFile.getFile();
        }
        return String.valueOf(cause.getMessage());
    }
}
