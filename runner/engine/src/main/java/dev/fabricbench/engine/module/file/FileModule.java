package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.Diff;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.AtomicWrite;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Content;
import dev.fabricbench.engine.module.node.Folders;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.Tree;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

final class FileModule implements HostModule {
    private static final Option<String> PATH = Option.text("path", "The file, folder or link.")
            .alias("dest", "name")
            .required();
    private static final Option<String> STATE = Option.text("state", "What it is to be; by default what it is.")
            .oneOf("absent", "directory", "file", "hard", "link", "touch");
    private static final Option<String> SRC = Option.text("src", "What a link leads to.");
    private static final Option<Boolean> RECURSE = Option.flag("recurse", "Set owner and mode on all inside a folder.");
    private static final Option<Boolean> FORCE =
            Option.flag("force", "Link to a missing file, or replace a file with a link.");
    private static final Option<Boolean> FOLLOW =
            Option.bool("follow", "Work on what a link leads to.").orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "file", "Makes or removes a file, folder or link, and sets its attributes.")
            .options(PATH, STATE, SRC, RECURSE, FORCE, FOLLOW)
            .and(Attributes::declare)
            .and(FileTimes::declare)
            .unsupported("unsafe_writes")
            .returns("path", "dest", "state", "owner", "group", "uid", "gid", "mode", "size")
            .differs("`state: absent` refuses `/`. With `recurse`, times are set on the folder alone.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String path = node.expand(arguments.get(PATH));
        Optional<String> source = arguments.findFilled(SRC).map(node::expand);
        String state = arguments.find(STATE).orElseGet(() -> currentState(node, path, arguments.get(RECURSE)));
        boolean isLink = state.equals("link") || state.equals("hard");
        if (arguments.get(RECURSE) && !state.equals("directory")) {
            return ModuleResult.failed("recurse option requires state to be 'directory'");
        }
        if (source.isPresent() && !isLink) {
            return ModuleResult.failed("src option requires state to be 'link' or 'hard'");
        }
        boolean follow = arguments.get(FOLLOW);
        Attributes attributes = Attributes.from(arguments);
        RemoteFile file = node.inspect(Inspection.of(path)
                .following(follow && !isLink && !state.equals("absent"))
                .orInside(
                        state.equals("hard") ? source.map(PosixPaths::basename).orElse("") : ""));
        Links links = new Links(node, attributes, arguments.get(FORCE), follow);
        ModuleResult result =
                switch (state) {
                    case "absent" -> remove(node, file);
                    case "directory" -> directory(node, file, attributes, arguments);
                    case "touch" -> touch(node, file, attributes);
                    case "link" -> links.symbolic(file, source);
                    case "hard" -> links.hard(file, source);
                    default -> existing(node, file, attributes);
                };
        if (!state.equals("absent") && !result.isFailed()) {
            result = result.alsoChangedIf(
                    FileTimes.from(arguments, state.equals("touch")).applyTo(node, file));
        }
        if (context.diffMode() && result.changed() && !state.equals(file.state())) {
            result = result.withDiffs(
                    List.of(new Diff(path, "state: " + file.state() + "\n", "state: " + state + "\n")));
        }
        return result.with(
                isLink || state.equals("touch") ? "dest" : "path", state.equals("touch") ? path : file.path());
    }

    private static String currentState(TaskHost node, String path, boolean recurse) {
        RemoteFile file = node.inspect(Inspection.of(path));
        return file.exists() ? file.state() : recurse ? "directory" : "file";
    }

    private static ModuleResult remove(TaskHost node, RemoteFile file) {
        if (file.exists() && !node.checkMode()) {
            node.steps(List.of(List.of("rm", "-rf", "--", file.path())), "remove " + file.path());
        }
        return ModuleResult.changedIf(file.exists()).with("state", "absent");
    }

    private static ModuleResult existing(TaskHost node, RemoteFile file, Attributes attributes) {
        if (!file.exists() || file.isDirectory() || file.isLink()) {
            return ModuleResult.failed("file (" + file.path() + ") is " + file.state() + ", cannot continue")
                    .with("state", file.state());
        }
        return attributes.applyTo(node, file);
    }

    private static ModuleResult touch(TaskHost node, RemoteFile file, Attributes attributes) {
        if (file.exists()) {
            return attributes.applyTo(node, file);
        }
        if (node.checkMode()) {
            return ModuleResult.changedIf(true);
        }
        return new AtomicWrite(node, file, WriteOptions.of(attributes)).ensure(Content.of(new byte[0]));
    }

    private static ModuleResult directory(
            TaskHost node, RemoteFile folder, Attributes attributes, ModuleArguments arguments) {
        ModuleResult result = Folders.ensure(node, folder, attributes);
        if (!arguments.get(RECURSE) || !folder.exists() || attributes.equals(Attributes.NONE)) {
            return result;
        }
        List<Tree.Entry> entries = new ArrayList<>(
                Tree.under(node, folder.path(), Tree.ANY_DEPTH, false).all());
        if (arguments.get(FOLLOW)) {
            entries.addAll(behindLinks(node, entries));
        }
        List<List<String>> steps = attributes.steps(entries, folder.umask());
        if (!steps.isEmpty() && !node.checkMode()) {
            node.steps(steps, "set the owner and mode under " + folder.path());
        }
        return result.alsoChangedIf(!steps.isEmpty());
    }

    private static List<Tree.Entry> behindLinks(TaskHost node, List<Tree.Entry> entries) {
        List<Tree.Entry> found = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Deque<Tree.Entry> pending = new ArrayDeque<>(entries);
        while (!pending.isEmpty()) {
            Tree.Entry entry = pending.remove();
            if (!entry.status().isLink()) {
                continue;
            }
            RemoteFile target = node.inspect(Inspection.of(entry.path()).following(true));
            if (target.resolves() && seen.add(target.path())) {
                found.add(new Tree.Entry(target.path(), target.status().orElseThrow()));
                if (target.isDirectory()) {
                    List<Tree.Entry> inside = Tree.under(node, target.path(), Tree.ANY_DEPTH, false)
                            .all();
                    found.addAll(inside);
                    pending.addAll(inside);
                }
            }
        }
        return found;
    }
}
