package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.util.List;
import java.util.Optional;

/** Makes symbolic and hard links. */
record Links(TaskHost node, Attributes attributes, boolean force, boolean follow) {
    ModuleResult symbolic(RemoteFile link, Optional<String> source) {
        if (source.isEmpty() && !link.isLink()) {
            return ModuleResult.failed("src is required for creating new symlinks");
        }
        String target = source.orElse(link.linkTarget());
        boolean differs = !link.isLink() || !link.linkTarget().equals(target);
        if (!force && (differs || !link.resolves())) {
            String resolved = PosixPaths.join(PosixPaths.dirname(link.path()), target);
            if (!node.inspect(Inspection.of(resolved)).resolves()) {
                return ModuleResult.failed(
                        "src file does not exist, use 'force=yes' if you really want to create the link: " + resolved);
            }
        }
        if (link.exists() && !link.isLink() && !force) {
            return ModuleResult.failed("refusing to convert from " + link.state() + " to symlink for " + link.path());
        }
        if (differs && !node.checkMode()) {
            List<String> create = List.of("ln", "-sfn", "--", target, link.path());
            node.steps(
                    link.isDirectory() ? List.of(List.of("rmdir", "--", link.path()), create) : List.of(create),
                    "link " + link.path());
        }
        return withAttributes(link, differs).with("state", "link").with("src", target);
    }

    ModuleResult hard(RemoteFile link, Optional<String> source) {
        if (source.isEmpty()) {
            return link.state().equals("hard")
                    ? withAttributes(link, false)
                    : ModuleResult.failed("src is required for creating new hardlinks");
        }
        RemoteFile original = node.inspect(Inspection.of(source.get()).following(follow));
        if (!original.resolves()) {
            return ModuleResult.failed("src does not exist: " + source.get());
        }
        boolean differs = link.status()
                .filter(original.status().orElseThrow()::isSameFileAs)
                .isEmpty();
        if (differs && link.exists() && !link.isLink() && !force) {
            return ModuleResult.failed(
                    "Cannot link, a " + link.state() + " exists at " + link.path() + ". Set 'force' to replace it.");
        }
        if (differs && !node.checkMode()) {
            node.steps(List.of(List.of("ln", "-fn", "--", original.path(), link.path())), "link " + link.path());
        }
        return withAttributes(link, differs).with("src", source.get());
    }

    private ModuleResult withAttributes(RemoteFile before, boolean changed) {
        ModuleResult result = ModuleResult.changedIf(changed);
        if (!changed && attributes.equals(Attributes.NONE)) {
            return result.with(before.status().orElseThrow().summary());
        }
        RemoteFile now =
                node.inspect(Inspection.of(before.path()).following(follow && !attributes.equals(Attributes.NONE)));
        if (now.exists()) {
            return result.and(attributes.applyTo(node, now));
        }
        return node.checkMode()
                ? result
                : result.withWarning("cannot set the owner or mode of what " + before.path()
                        + " leads to, as it does not exist. Set 'follow: false' to mean the link.");
    }
}
