package dev.fabricbench.engine.module.node;

import dev.fabricbench.engine.module.Diff;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The owner, group and mode that a task wants a file to have. What is absent stays as it is. */
public record Attributes(Optional<String> owner, Optional<String> group, Optional<FileMode> mode) {
    public static final Attributes NONE = new Attributes(Optional.empty(), Optional.empty(), Optional.empty());

    private static final Option<String> OWNER = Option.text("owner", "The owner's name or number.");
    private static final Option<String> GROUP = Option.text("group", "The group's name or number.");
    private static final Option<FileMode> MODE =
            Option.of("mode", FileMode.TYPE, "Permissions, as `'0644'` or `u=rw,go=r`.");

    /** Adds the options to a module's specification. */
    public static void declare(ModuleSpecBuilder spec) {
        spec.options(OWNER, GROUP, MODE).unsupported("attributes", "attr", "seuser", "serole", "setype", "selevel");
    }

    public static Attributes from(ModuleArguments arguments) {
        return new Attributes(arguments.findFilled(OWNER), arguments.findFilled(GROUP), arguments.find(MODE));
    }

    public static Attributes ownedBy(Account account) {
        return new Attributes(
                Optional.of(String.valueOf(account.uid())),
                Optional.of(String.valueOf(account.gid())),
                Optional.empty());
    }

    public Attributes withMode(Optional<FileMode> other) {
        return new Attributes(owner, group, other);
    }

    public Attributes withMode(int bits) {
        return withMode(Optional.of(FileMode.of(bits)));
    }

    /** Brings a file that exists into line. The result holds its owner, mode and so on. */
    public ModuleResult applyTo(TaskHost node, RemoteFile file) {
        FileStatus before = file.status().orElseThrow();
        List<List<String>> steps = new ArrayList<>(steps(List.of(new Tree.Entry(file.path(), before)), file.umask()));
        if (steps.isEmpty()) {
            return ModuleResult.ok().with(before.summary());
        }
        ModuleResult result =
                ModuleResult.ok().withDiffs(node.context().diffMode() ? List.of(diff(file, before)) : List.of());
        if (node.checkMode()) {
            return result.alsoChangedIf(true).with(before.summary());
        }
        steps.add(List.of("describe", "--", file.path()));
        FileStatus after = FileStatus.parse(node.steps(steps, "set the owner and mode of " + file.path()));
        // Two names may stand for one number, so the outcome decides.
        return result.alsoChangedIf(!after.summary().equals(before.summary())).with(after.summary());
    }

    /** The commands that bring these files into line; none if they already are. */
    public List<List<String>> steps(List<Tree.Entry> files, int umask) {
        List<String> toChown = new ArrayList<>();
        Map<Integer, List<String>> byMode = new TreeMap<>();
        for (Tree.Entry file : files) {
            FileStatus status = file.status();
            boolean changesHands = !isOwnedAsWanted(status);
            if (changesHands) {
                toChown.add(file.path());
            }
            int wanted = permissions(status.permissions(), status.isDirectory(), umask);
            // chown drops the set-user and set-group bits.
            if (!status.isLink() && mode.isPresent() && (changesHands || wanted != status.permissions())) {
                byMode.computeIfAbsent(wanted, unused -> new ArrayList<>()).add(file.path());
            }
        }
        List<List<String>> steps = new ArrayList<>(
                CommandWords.of("chown", "-h", "--", ownership()).inBatches(toChown));
        byMode.forEach((bits, paths) -> steps.addAll(chmod(bits).inBatches(paths)));
        return steps;
    }

    /** The commands that give these attributes to a file that has just been made. */
    public List<List<String>> stepsForNew(String path, boolean directory, int umask) {
        List<List<String>> steps = new ArrayList<>();
        if (!ownership().isEmpty()) {
            steps.add(List.of("chown", "--", ownership(), path));
        }
        int initial = (directory ? 0777 : 0666) & ~umask;
        if (mode.isPresent()) {
            steps.add(chmod(permissions(initial, directory, umask)).add(path).list());
        }
        return steps;
    }

    /** The argument for chown, or an empty text. */
    String ownership() {
        return owner.orElse("") + group.map(name -> ":" + name).orElse("");
    }

    int permissions(int current, boolean directory, int umask) {
        return mode.map(wanted -> wanted.applyTo(current, directory, umask)).orElse(current);
    }

    private boolean isOwnedAsWanted(FileStatus status) {
        return owner.stream().allMatch(List.of(status.owner(), String.valueOf(status.uid()))::contains)
                && group.stream().allMatch(List.of(status.group(), String.valueOf(status.gid()))::contains);
    }

    /** With fewer than five digits, chmod would keep a folder's set-group bit. */
    private static CommandWords chmod(int bits) {
        return CommandWords.of("chmod", "--", "0" + FileMode.format(bits));
    }

    private Diff diff(RemoteFile file, FileStatus now) {
        int wanted = permissions(now.permissions(), now.isDirectory(), file.umask());
        return new Diff(
                file.path() + " (file attributes)",
                describe(now.owner(), now.group(), now.permissions()),
                describe(owner.orElse(now.owner()), group.orElse(now.group()), wanted));
    }

    private static String describe(String owner, String group, int permissions) {
        return "owner: " + owner + "\ngroup: " + group + "\nmode: " + FileMode.format(permissions) + "\n";
    }
}
