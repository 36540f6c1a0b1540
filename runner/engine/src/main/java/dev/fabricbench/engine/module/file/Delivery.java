package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.AtomicWrite;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Content;
import dev.fabricbench.engine.module.node.Digests;
import dev.fabricbench.engine.module.node.FileMode;
import dev.fabricbench.engine.module.node.Folders;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.WindowsText;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.util.Optional;
import java.util.function.Supplier;

/** Puts one file's content at its destination, as copy and template do. */
record Delivery(TaskHost node, WriteOptions options, Attributes folders, boolean force, boolean follow) {
    static final Option<String> DEST = Option.text(
                    "dest", "Where it goes. A final `/` means a folder, which is made if need be.")
            .required();

    private static final Option<Boolean> FORCE =
            Option.bool("force", "Replace a file that is there and differs.").orElse(true);
    private static final Option<Boolean> FOLLOW =
            Option.flag("follow", "If `dest` is a link, write to what it leads to.");
    private static final Option<FileMode> DIRECTORY_MODE =
            Option.of("directory_mode", FileMode.TYPE, "The mode of folders that are made.");
    private static final int MD5_LIMIT = 1 << 20;

    static void declare(ModuleSpecBuilder spec) {
        spec.options(DEST, FORCE, FOLLOW, DIRECTORY_MODE)
                .and(WriteOptions::declare)
                .returns(
                        "dest",
                        "checksum",
                        "md5sum",
                        "backup_file",
                        "state",
                        "owner",
                        "group",
                        "uid",
                        "gid",
                        "mode",
                        "size")
                .differs("`md5sum` is returned only for up to 1 MiB from the controller.")
                .differs("A script with CRLF or a byte-order mark is sent as it is, with a warning.");
    }

    static Delivery from(ModuleArguments arguments, TaskHost node) {
        WriteOptions options = WriteOptions.from(arguments);
        Attributes folders = options.attributes().withMode(arguments.find(DIRECTORY_MODE));
        return new Delivery(node, options, folders, arguments.get(FORCE), arguments.get(FOLLOW));
    }

    /** Gives {@code mode: preserve} its meaning. The permissions are read only if it is used. */
    Delivery preserving(Supplier<Integer> permissions) {
        Attributes wanted = options.attributes();
        return wanted.mode().equals(Optional.of(FileMode.PRESERVE))
                ? new Delivery(node, options.with(wanted.withMode(permissions.get())), folders, force, follow)
                : this;
    }

    /** The name is the file's own, used if the destination is a folder; content without one cannot go into a folder. */
    ModuleResult deliver(Content content, String name, String destination) {
        return deliver(content, name, destination, false);
    }

    /** Delivers a file of a tree. Only there does a new copy within a node inherit the mode of its source. */
    ModuleResult deliverInTree(Content content, String path) {
        return deliver(content, PosixPaths.basename(path), PosixPaths.join(PosixPaths.dirname(path), ""), true);
    }

    private ModuleResult deliver(Content content, String name, String destination, boolean inTree) {
        boolean intoFolder = destination.endsWith("/");
        if (intoFolder && name.isEmpty()) {
            return ModuleResult.failed("can not use content with a dir as dest");
        }
        Inspection inspection = intoFolder
                ? Inspection.of(destination + name)
                : Inspection.of(destination).orInside(name);
        RemoteFile file = node.inspect(inspection.following(follow).withDigest(force ? "sha1" : ""));
        if (file.resolves() && !force) {
            return ModuleResult.ok().with("dest", file.path());
        }
        if (intoFolder) {
            Folders.createAbove(node, file, folders);
        }
        ModuleResult result = new AtomicWrite(node, file, intoFolder ? options.creatingFolders() : options)
                .ensure(inTree || file.exists() ? content : content.withoutPermissions())
                .with("dest", file.path())
                .with("checksum", content.sha1());
        if (result.changed() && !content.isOnNode() && content.input().size() <= MD5_LIMIT) {
            result = result.with("md5sum", Digests.of("MD5", content.start(MD5_LIMIT)));
        }
        return WindowsText.warning(content, file.path())
                .map(result::withWarning)
                .orElse(result);
    }
}
