package dev.fabricbench.engine.module.source;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.node.HttpRequest;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.Scratch;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.Tree;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

final class UnarchiveModule implements HostModule {
    private static final Option<String> SRC = Option.text("src", "A tar or zip file; with `remote_src`, also a URL.")
            .required();
    private static final Option<String> DEST =
            Option.text("dest", "The folder to unpack in, which must exist.").required();
    private static final Option<Boolean> REMOTE_SRC = Option.bool("remote_src", "`src` is on the host.");
    private static final Option<Boolean> COPY = Option.bool("copy", "The opposite of `remote_src`.");
    private static final Option<String> CREATES = Option.text("creates", "Skip the task if this exists.");
    private static final Option<List<String>> INCLUDE =
            Option.of("include", OptionType.TEXTS, "The members to unpack.");
    private static final Option<List<String>> EXCLUDE =
            Option.of("exclude", OptionType.TEXTS, "Patterns of members to leave out.");
    private static final Option<List<String>> EXTRA_OPTS = Option.texts("extra_opts", "Options for tar or unzip.");
    private static final Option<Boolean> KEEP_NEWER =
            Option.flag("keep_newer", "Keep files that are newer than the archive's.");
    private static final Option<Boolean> LIST_FILES = Option.flag("list_files", "Return the members as `files`.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("unarchive", "Unpacks an archive on the host.")
            .options(
                    SRC,
                    DEST,
                    REMOTE_SRC,
                    COPY,
                    CREATES,
                    INCLUDE,
                    EXCLUDE,
                    EXTRA_OPTS,
                    KEEP_NEWER,
                    LIST_FILES,
                    HttpRequest.VALIDATE_CERTS)
            .atMostOneOf(REMOTE_SRC, COPY)
            .atMostOneOf(INCLUDE, EXCLUDE)
            .and(Attributes::declare)
            .options(ControllerFiles.DECRYPT)
            .unsupported("io_buffer_size", "unsafe_writes")
            .returns("dest", "src", "handler", "files")
            .differs(
                    "The host needs GNU `tar` or `unzip`, and `curl` for a URL. A zip file is compared by content, not by time or mode.")
            .build();
    private static final long PATIENCE_SECONDS = 10;

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        Optional<String> creates = arguments.findFilled(CREATES).map(node::expand);
        if (creates.isPresent() && node.inspect(Inspection.of(creates.get())).resolves()) {
            return ModuleResult.skipped("skipped, since " + creates.get() + " exists");
        }
        RemoteFile folder =
                node.inspect(Inspection.of(node.expand(arguments.get(DEST))).following(true));
        if (!folder.isDirectory()) {
            return ModuleResult.failed("dest '" + folder.path() + "' must be an existing dir");
        }
        String source = arguments.get(SRC);
        boolean remote = arguments.find(REMOTE_SRC).orElse(!arguments.find(COPY).orElse(true));
        if (remote && !source.contains("://")) {
            return unpack(node, node.expand(source), folder, arguments);
        }
        try (Scratch scratch = Scratch.on(node)) {
            String path = scratch.file("archive");
            if (remote) {
                new HttpRequest(node, source)
                        .with(arguments)
                        .patience(PATIENCE_SECONDS)
                        .download(path);
            } else {
                context.connection()
                        .upload(
                                ControllerFiles.sendable(ControllerFiles.find(context, "files", source), arguments),
                                path,
                                context.become(),
                                context.cancellation());
            }
            return unpack(node, path, folder, arguments);
        } catch (IOException e) {
            throw failed("cannot send " + source + ": " + ControllerFiles.reason(e));
        }
    }

    private static ModuleResult unpack(TaskHost node, String path, RemoteFile folder, ModuleArguments arguments) {
        Archive.Selection selection = new Archive.Selection(
                arguments.find(INCLUDE).orElse(List.of()),
                arguments.find(EXCLUDE).orElse(List.of()),
                arguments.get(EXTRA_OPTS),
                arguments.get(KEEP_NEWER));
        boolean zip = node.steps(List.of(List.of("head", "-c", "4", "--", path)), "read the archive")
                .equals("PK\3\4");
        Archive archive = zip
                ? new ZipArchive(node, path, folder.path(), selection)
                : new TarArchive(node, path, folder.path(), selection);
        List<String> members = archive.members();
        if (members.isEmpty()) {
            return ModuleResult.failed(
                    "unarchive: " + HttpRequest.withoutCredentials(arguments.get(SRC)) + " holds no files to unpack.");
        }
        if (node.checkMode() && !zip) {
            return ModuleResult.skipped("remote module (unarchive) does not support check mode when using gtar");
        }
        Attributes attributes = Attributes.from(arguments);
        boolean changed = !archive.isUnpacked(attributes);
        if (!node.checkMode()) {
            if (changed) {
                archive.unpack();
            }
            changed |= setAttributes(node, folder, members, attributes);
        }
        ModuleResult result = ModuleResult.changedIf(changed)
                .with(folder.status().orElseThrow().summary())
                .with("dest", folder.path())
                .with("src", HttpRequest.withoutCredentials(arguments.get(SRC)))
                .with("handler", archive.handler());
        return arguments.get(LIST_FILES) ? result.with("files", members) : result;
    }

    /** Sets them on the members and their top folders, and on nothing else that is in the folder. */
    private static boolean setAttributes(
            TaskHost node, RemoteFile folder, List<String> members, Attributes attributes) {
        if (attributes.equals(Attributes.NONE)) {
            return false;
        }
        Set<String> paths = new LinkedHashSet<>();
        for (String member : members) {
            if (!("/" + member + "/").contains("/../")) {
                paths.add(StringUtils.stripEnd(PosixPaths.join(folder.path(), member), "/"));
                paths.add(PosixPaths.join(folder.path(), StringUtils.substringBefore(member, "/")));
            }
        }
        List<List<String>> steps = attributes.steps(Tree.describe(node, paths), folder.umask());
        if (!steps.isEmpty()) {
            node.steps(steps, "set the owner and mode under " + folder.path());
        }
        return !steps.isEmpty();
    }
}
