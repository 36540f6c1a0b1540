package dev.fabricbench.engine.module.file;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.node.Digests;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.remote.connection.TempFileCleaner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

final class FetchModule implements HostModule {
    private static final Option<String> SRC =
            Option.text("src", "The file on the host.").required();
    private static final Option<String> DEST = Option.text(
                    "dest", "A folder on the controller, where the file goes under the host's name and its own path.")
            .required();
    private static final Option<Boolean> FLAT =
            Option.flag("flat", "`dest` is the file itself or, with a final `/`, its folder.");
    private static final Option<Boolean> FAIL_ON_MISSING =
            Option.bool("fail_on_missing", "Fail if the file cannot be read.").orElse(true);
    private static final Option<Boolean> VALIDATE_CHECKSUM = Option.bool(
                    "validate_checksum", "Fail if the file changed while it was fetched.")
            .orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "fetch", "Streams a file from the host to the controller.")
            .options(SRC, DEST, FLAT, FAIL_ON_MISSING, VALIDATE_CHECKSUM)
            .returns("dest", "file", "checksum", "remote_checksum")
            .differs(
                    "A `src` or host name that leads out of the host's folder under `dest` is refused, and so is `..` in `dest` after its first name.")
            .differs("`md5sum` is not returned.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.checkMode()) {
            return ModuleResult.skipped("check mode not (yet) supported for this module");
        }
        TaskHost node = TaskHost.of(context);
        String source = node.expand(arguments.get(SRC));
        Path target = target(arguments, context, source);
        RemoteFile file = node.inspect(Inspection.of(source).following(true).withDigest("sha1"));
        ModuleResult result = ModuleResult.ok().with("file", source);
        if (file.digest().isEmpty()) {
            String message = "cannot fetch " + source + ": " + file.obstacle();
            return arguments.get(FAIL_ON_MISSING)
                    ? result.failing(message + ".")
                    : result.with("msg", message + ", ignored.");
        }
        String expected = file.digest().get();
        result = result.with("dest", target.toString()).with("remote_checksum", expected);
        if (Files.isRegularFile(target) && Digests.sha1(target).equals(expected)) {
            return result.with("checksum", expected);
        }
        Optional<String> required = arguments.get(VALIDATE_CHECKSUM) ? Optional.of(expected) : Optional.empty();
        return result.alsoChangedIf(true).with("checksum", download(node, file.path(), target, required));
    }

    private static Path target(ModuleArguments arguments, TaskContext context, String source) {
        String destination = arguments.get(DEST);
        if (climbsLate(destination, context)) {
            throw failed("fetch: dest '" + destination + "' has '..' inside it. Write the folder without it.");
        }
        Path base = ControllerFiles.playbookFolder(context)
                .resolve(UserPaths.expand(destination))
                .normalize();
        Path target = base;
        if (!arguments.get(FLAT)) {
            target = inside(inside(base, context.host()), source);
        } else if (destination.endsWith("/")) {
            target = inside(base, PosixPaths.basename(source));
        }
        if (Files.isDirectory(target)) {
            throw failed("fetch: " + target + " is a directory. End 'dest' with '/' to fetch into it.");
        }
        return target;
    }

    /** A playbook may start by going up from one of its own folders. Further in, ".." is what a node's text would add. */
    private static boolean climbsLate(String destination, TaskContext context) {
        String rest = Stream.of("role_path", "playbook_dir", "inventory_dir")
                .flatMap(name -> context.variable(name).stream())
                .map(folder -> folder + "/../")
                .filter(destination::startsWith)
                .map(start -> destination.substring(start.length()))
                .findFirst()
                .orElse(destination);
        return ("/" + rest.replaceFirst("^(\\.\\.?/)+", "") + "/").contains("/../");
    }

    private static Path inside(Path folder, String name) {
        Path path = UserPaths.expand(folder + "/" + name).normalize();
        if (!path.startsWith(folder) || path.equals(folder)) {
            throw failed("fetch: '" + name + "' would lead out of " + folder + ".");
        }
        return path;
    }

    private static String download(TaskHost node, String source, Path target, Optional<String> requiredDigest) {
        Path partial = target.resolveSibling(".fabricbench-" + UUID.randomUUID());
        try {
            Files.createDirectories(requireNonNull(target.getParent()));
            TempFileCleaner.removeAtExit(partial);
            try {
                TaskContext context = node.context();
                context.connection().download(source, partial, context.become(), context.cancellation());
                String digest = Digests.sha1(partial);
                if (!requiredDigest.orElse(digest).equals(digest)) {
                    throw failed("checksum mismatch: " + source
                            + " changed while it was fetched. Set 'validate_checksum: false' to accept that.");
                }
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
                return digest;
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw failed("cannot fetch " + source + " to " + target + ": " + ControllerFiles.reason(e) + ".");
        }
    }
}
