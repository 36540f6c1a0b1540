package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.FileStatus;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.Tree;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

final class FindModule implements HostModule {
    private static final Option<List<String>> PATHS = Option.texts("paths", "The folders to search.")
            .alias("name", "path")
            .required();
    private static final Option<Boolean> RECURSE = Option.flag("recurse", "Search subfolders too.");
    private static final Option<Long> DEPTH = Option.integer("depth", "How many levels to search, with `recurse`.");
    private static final Option<Boolean> FOLLOW = Option.flag("follow", "Enter folders that links lead to.");
    private static final Option<Boolean> GET_CHECKSUM = Option.flag("get_checksum", "Add each file's checksum.");
    private static final Option<Long> LIMIT = Option.integer("limit", "The most files to return.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("find", "Lists the files that meet conditions.")
            .options(PATHS, RECURSE, DEPTH, FOLLOW, GET_CHECKSUM, StatModule.ALGORITHM, LIMIT)
            .and(FileFilter::declare)
            .returns("files", "matched", "examined", "skipped_paths")
            .differs("Files come level by level and sorted by name; Ansible's order is the file system's.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        FileFilter filter = new FileFilter(arguments, node);
        int depth = arguments.get(RECURSE)
                ? arguments
                        .find(DEPTH)
                        .filter(levels -> levels > 0)
                        .map(Long::intValue)
                        .orElse(Tree.ANY_DEPTH)
                : 1;
        // Ansible counts as examined the level below the last that it searches.
        int listed = arguments.get(RECURSE) && depth < Tree.ANY_DEPTH ? depth + 1 : depth;
        int examined = 0;
        List<Tree.Entry> candidates = new ArrayList<>();
        Map<String, String> skipped = new LinkedHashMap<>();
        for (String written : arguments.get(PATHS)) {
            String root = node.expand(written);
            if (node.inspect(Inspection.of(root).following(true)).isDirectory()) {
                List<Tree.Entry> entries = new ArrayList<>();
                collect(node, root, listed, arguments.get(FOLLOW), entries, skipped);
                examined += entries.size();
                entries.stream().filter(entry -> level(entry, root) <= depth).forEach(candidates::add);
            } else {
                skipped.put(root, "'" + root + "' is not a directory");
            }
        }
        List<Map<String, Object>> files = candidates.stream()
                .filter(filter)
                .limit(arguments.find(LIMIT).orElse(Long.MAX_VALUE))
                .map(entry -> describe(node, entry, arguments))
                .toList();
        ModuleResult result = ModuleResult.ok()
                .with("files", files)
                .with("matched", files.size())
                .with("examined", examined)
                .with("skipped_paths", skipped)
                .with(
                        "msg",
                        skipped.isEmpty()
                                ? "All paths examined"
                                : "Not all paths examined, check warnings for details");
        return skipped.isEmpty() ? result : result.withWarning("find skipped: " + String.join("; ", skipped.values()));
    }

    /** Links are reported as links even when they are followed. */
    private static void collect(
            TaskHost node, String root, int depth, boolean follow, List<Tree.Entry> into, Map<String, String> skipped) {
        Tree tree = Tree.under(node, root, depth, false);
        into.addAll(tree.entries());
        tree.unreadable().forEach(folder -> skipped.put(folder, "Permission denied: '" + folder + "'"));
        if (!follow) {
            return;
        }
        for (Tree.Entry entry : tree.entries()) {
            int left = depth - level(entry, root);
            if (left > 0 && entry.status().isLink() && leadsElsewhere(node, entry.path())) {
                collect(node, entry.path(), left, true, into, skipped);
            }
        }
    }

    private static int level(Tree.Entry entry, String root) {
        return StringUtils.countMatches(
                entry.path().substring(StringUtils.stripEnd(root, "/").length()), '/');
    }

    /** Whether the link leads to a folder, and not back to one that its own path passes through. */
    private static boolean leadsElsewhere(TaskHost node, String link) {
        Optional<FileStatus> target =
                node.inspect(Inspection.of(link).following(true)).status().filter(FileStatus::isDirectory);
        for (String above = link; target.isPresent() && !above.equals(PosixPaths.dirname(above)); ) {
            above = PosixPaths.dirname(above);
            if (node.inspect(Inspection.of(above.isEmpty() ? "." : above).following(true))
                    .status()
                    .filter(target.get()::isSameFileAs)
                    .isPresent()) {
                return false;
            }
        }
        return target.isPresent();
    }

    private static Map<String, Object> describe(TaskHost node, Tree.Entry entry, ModuleArguments arguments) {
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("path", entry.path());
        file.putAll(entry.status().details());
        if (arguments.get(GET_CHECKSUM) && entry.status().isRegular()) {
            node.inspect(Inspection.of(entry.path()).withDigest(arguments.get(StatModule.ALGORITHM)))
                    .digest()
                    .ifPresent(digest -> file.put("checksum", digest));
        }
        return file;
    }
}
