package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Content;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.node.FileStatus;
import dev.fabricbench.engine.module.node.Folders;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.Tree;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.LocaleText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Copies the contents of a folder into the folder {@code root} on a node. */
record TreeCopy(Delivery delivery, String root, boolean followLinks) {
    /** Folders that exist keep their attributes, unless they are empty in the source. */
    ModuleResult fromController(Path source, boolean makeRoot, ModuleArguments arguments) {
        SortedMap<Path, Boolean> entries = new TreeMap<>();
        walk(source, List.of(), entries);
        entries.forEach((entry, staysLink) -> {
            if (!staysLink) {
                ControllerFiles.sendable(entry, arguments);
            }
        });
        ModuleResult result = ModuleResult.ok();
        for (Path entry : entries.keySet()) {
            String relative = LocaleText.require(source.relativize(entry).toString(), "the name " + entry);
            String target = PosixPaths.join(root, relative);
            if (entries.getOrDefault(entry, false)) {
                result = merge(result, link(target, linkTarget(entry)));
            } else if (!Files.isDirectory(entry)) {
                Delivery file = delivery.preserving(() -> ControllerFiles.permissions(entry));
                result = merge(result, file.deliverInTree(Content.of(entry), target));
            } else if ((makeRoot || !relative.isEmpty())
                    && TextFiles.list(entry).isEmpty()) {
                result = merge(result, Folders.ensure(delivery.node(), target, delivery.folders()));
            }
            if (result.isFailed()) {
                break;
            }
        }
        return result;
    }

    ModuleResult fromNode(RemoteFile source) {
        TaskHost node = delivery.node();
        List<Tree.Entry> entries =
                Tree.under(node, source.path(), Tree.ANY_DEPTH, followLinks).all();
        ModuleResult result =
                merge(ModuleResult.ok(), folder(root, source.status().orElseThrow()));
        int prefix = PosixPaths.join(source.path(), "").length();
        for (Tree.Entry entry : entries) {
            String target = PosixPaths.join(root, entry.path().substring(prefix));
            if (entry.status().isDirectory()) {
                result = merge(result, folder(target, entry.status()));
                continue;
            }
            RemoteFile file = node.inspect(
                    Inspection.of(entry.path()).following(followLinks).withDigest("sha1"));
            result = merge(
                    result,
                    file.isLink()
                            ? link(target, file.linkTarget())
                            : delivery.preserving(entry.status()::permissions).deliverInTree(Content.of(file), target));
            if (result.isFailed()) {
                break;
            }
        }
        return result;
    }

    private ModuleResult folder(String target, FileStatus source) {
        RemoteFile folder = delivery.node().inspect(Inspection.of(target).following(true));
        Attributes wanted = delivery.folders();
        boolean inherits = !folder.exists() && wanted.mode().isEmpty();
        // The owner must be able to fill it.
        return Folders.ensure(
                delivery.node(), folder, inherits ? wanted.withMode(source.permissions() | 0700) : wanted);
    }

    private ModuleResult link(String path, String target) {
        RemoteFile link = delivery.node().inspect(Inspection.of(path));
        Folders.createAbove(delivery.node(), link, delivery.folders());
        Attributes owners = delivery.folders().withMode(Optional.empty());
        return new Links(delivery.node(), owners, true, false).symbolic(link, Optional.of(target));
    }

    private static ModuleResult merge(ModuleResult all, ModuleResult one) {
        return all.and(one.withoutValues());
    }

    /** Notes for each entry whether it stays a link. One that leads to a folder around it does, or the copy would never end. */
    private void walk(Path entry, List<Path> entered, SortedMap<Path, Boolean> into) {
        Optional<Path> folder =
                Files.isDirectory(entry) ? Optional.of(ControllerFiles.realPath(entry)) : Optional.empty();
        boolean isCircle = folder.filter(real -> entered.stream().anyMatch(around -> around.startsWith(real)))
                .isPresent();
        boolean staysLink =
                !entered.isEmpty() && Files.isSymbolicLink(entry) && (!followLinks || !Files.exists(entry) || isCircle);
        into.put(entry, staysLink);
        if (folder.isPresent() && !staysLink) {
            List<Path> deeper = Stream.concat(entered.stream(), folder.stream()).toList();
            TextFiles.list(entry).forEach(inside -> walk(inside, deeper, into));
        }
    }

    private static String linkTarget(Path link) {
        try {
            return LocaleText.require(Files.readSymbolicLink(link).toString(), "the target of " + link);
        } catch (IOException e) {
            throw ControllerFiles.unreadable(link, e);
        }
    }
}
