package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Script;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * What lies under a folder on a node. It takes one round trip for each level, and needs no {@code find}.
 *
 * @param entries folders come before their contents
 */
public record Tree(List<Entry> entries, List<String> unreadable) {
    public static final int ANY_DEPTH = Integer.MAX_VALUE;
    public static final int MAX_ENTRIES = 200_000;

    private static final Script LIST = TaskHost.script(Tree.class, "list.sh");

    public record Entry(String path, FileStatus status) {}

    /** When links are followed, those to nothing are left out, and no folder is entered twice. */
    public static Tree under(TaskHost node, String root, int depth, boolean follow) {
        List<Entry> entries = new ArrayList<>();
        List<String> unreadable = new ArrayList<>();
        Set<List<Long>> entered = new HashSet<>();
        List<String> folders = List.of(root);
        for (int level = 0; level < depth && !folders.isEmpty(); level++) {
            List<String> arguments = new ArrayList<>(List.of(String.valueOf(follow)));
            arguments.addAll(folders);
            CommandResult result = node.require(LIST.call(arguments), "list " + root);
            List<Entry> found = parse(result.stdout().text());
            unreadable.addAll(List.of(StringUtils.split(result.stderr().text(), '\0')));
            entries.addAll(found);
            if (entries.size() > MAX_ENTRIES) {
                throw failed(root + " holds more than the limit of " + MAX_ENTRIES + " files. Use a command.");
            }
            folders = found.stream()
                    .filter(entry -> entry.status().isDirectory()
                            && entered.add(List.of(
                                    entry.status().device(), entry.status().inode())))
                    .map(Entry::path)
                    .toList();
        }
        return new Tree(entries, unreadable);
    }

    /** The status of each of these files, which must exist. */
    public static List<Entry> describe(TaskHost node, Collection<String> paths) {
        List<String> all = List.copyOf(paths);
        List<String> lines = node.steps(CommandWords.of("describe", "--").inBatches(all), "examine the files")
                .lines()
                .toList();
        return IntStream.range(0, all.size())
                .mapToObj(i -> new Entry(all.get(i), FileStatus.parse(lines.get(i))))
                .toList();
    }

    /** The entries, for work that must not pass over any. */
    public List<Entry> all() {
        if (!unreadable.isEmpty()) {
            throw failed("cannot list " + unreadable.get(0) + ": permission denied.");
        }
        return entries;
    }

    private static List<Entry> parse(String output) {
        List<Entry> entries = new ArrayList<>();
        List<String> fields = List.of(output.split("\0", -1));
        int firstName = 0;
        for (int i = 0; i + 1 < fields.size(); i++) {
            if (fields.get(i).isEmpty()) {
                for (String line : fields.get(i + 1).lines().toList()) {
                    entries.add(new Entry(fields.get(firstName++), FileStatus.parse(line)));
                }
                firstName = i + 2;
            }
        }
        return entries;
    }
}
