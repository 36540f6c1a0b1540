package dev.fabricbench.engine.module.system;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Folders;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class MountModule implements HostModule {
    private static final Option<String> PATH =
            Option.text("path", "The mount point.").alias("name").required();
    private static final Option<String> STATE = Option.text(
                    "state",
                    "`present` and `absent_from_fstab` change the table alone; `unmounted`, `remounted` and `ephemeral` leave it alone.")
            .oneOf("mounted", "present", "unmounted", "remounted", "ephemeral", "absent", "absent_from_fstab")
            .required();
    private static final Option<String> SRC = Option.text("src", "The device or share.");
    private static final Option<String> FSTYPE = Option.text("fstype", "The kind of file system.");
    private static final Option<String> OPTS =
            Option.text("opts", "Mount options.").orElse("defaults");
    private static final Option<String> DUMP =
            Option.text("dump", "The table's fifth field.").orElse("0");
    private static final Option<String> PASSNO =
            Option.text("passno", "The table's sixth field.").orElse("0");
    private static final Option<Boolean> BOOT =
            Option.bool("boot", "Mount it at boot.").orElse(true);
    private static final Option<String> FSTAB =
            Option.text("fstab", "The table.").orElse("/etc/fstab");
    private static final ModuleSpec SPEC = ModuleSpec.inCollection(
                    "ansible.posix", "mount", "Mounts a file system and keeps it in fstab.")
            .alsoNamed("ansible.builtin.mount")
            .options(PATH, STATE, SRC, FSTYPE, OPTS, DUMP, PASSNO, BOOT, FSTAB, WriteOptions.BACKUP)
            .unsupported("opts_no_log")
            .returns("name", "fstab", "backup_file")
            .differs(
                    "A file system is mounted before it is entered in the table, so one that cannot be mounted never gets there.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        Mount mount = new Mount(TaskHost.of(context), TaskHost.of(context).expand(arguments.get(PATH)), arguments);
        ModuleResult result =
                switch (arguments.get(STATE)) {
                    case "present" -> mount.enter(true);
                    case "absent_from_fstab" -> mount.enter(false);
                    case "unmounted" -> mount.unmount();
                    case "absent" -> mount.remove();
                    case "remounted" -> mount.remount();
                    case "ephemeral" -> mount.isMounted() ? mount.remount() : mount.mount();
                    default -> mount.keepMounted();
                };
        return result.with("name", mount.path()).with("fstab", arguments.get(FSTAB));
    }

    private record Mount(TaskHost node, String path, ModuleArguments arguments) {
        ModuleResult keepMounted() {
            if (!isMounted()) {
                return mount().and(enter(true));
            }
            Optional<String> sourceBefore = tableSource();
            ModuleResult entered = enter(true);
            if (!entered.changed()) {
                return entered;
            }
            // Remounting changes options only, and would leave the old device in place.
            boolean sameSource = sourceBefore.map(escape(required(SRC))::equals).orElse(true);
            return sameSource && tryRemount() ? entered : entered.and(unmount()).and(mount());
        }

        ModuleResult mount() {
            Command mount = TaskHost.tool(
                    "mount", "-t", required(FSTYPE), "-o", arguments.get(OPTS), "--", required(SRC), path);
            RemoteFile point = node.inspect(Inspection.of(path));
            if (!point.exists()) {
                Folders.ensure(node, point, Attributes.NONE);
            }
            node.change(mount, "mount " + path);
            return ModuleResult.changedIf(true);
        }

        ModuleResult remount() {
            node.change(remountCommand(), "remount " + path);
            return ModuleResult.changedIf(true);
        }

        ModuleResult unmount() {
            boolean mounted = isMounted();
            if (mounted) {
                node.change(TaskHost.tool("umount", "--", path), "unmount " + path);
            }
            return ModuleResult.changedIf(mounted);
        }

        ModuleResult remove() {
            if (tableSource().isEmpty()) {
                return ModuleResult.ok();
            }
            ModuleResult result = unmount().and(enter(false));
            if (node.inspect(Inspection.of(path)).isDirectory()) {
                node.change(TaskHost.tool("rmdir", "--", path), "remove " + path);
            }
            return result;
        }

        ModuleResult enter(boolean present) {
            Optional<String> entry = present ? Optional.of(entry()) : Optional.empty();
            return TextEditor.of(node, WriteOptions.from(arguments).creatingFolders())
                    .editLines(arguments.get(FSTAB), lines -> {
                        List<String> found = lines.stream()
                                .filter(this::isEntry)
                                .map(Mount::normalised)
                                .toList();
                        return found.equals(entry.stream().toList())
                                ? lines
                                : Lines.replacing(lines, this::isEntry, entry);
                    });
        }

        boolean isMounted() {
            String real =
                    Lines.withoutEnding(node.steps(List.of(List.of("readlink", "-m", "--", path)), "follow " + path));
            return node.steps(List.of(List.of("cat", "/proc/self/mounts")), "list the mounts")
                    .lines()
                    .anyMatch(line -> Lines.words(line).indexOf(escape(real)) == 1);
        }

        private boolean tryRemount() {
            return node.checkMode() || node.run(remountCommand()).succeeded();
        }

        private Command remountCommand() {
            return TaskHost.tool(
                    "mount", "-o", arguments.has(OPTS) ? "remount," + arguments.get(OPTS) : "remount", "--", path);
        }

        private Optional<String> tableSource() {
            return rows(arguments.get(FSTAB))
                    .filter(this::isEntry)
                    .map(line -> Lines.words(line).get(0))
                    .findFirst();
        }

        private Stream<String> rows(String file) {
            return node.text(file).orElse("").lines();
        }

        private String entry() {
            String options = arguments.get(OPTS);
            boolean addNoauto =
                    !arguments.get(BOOT) && !List.of(options.split(",", -1)).contains("noauto");
            return Stream.of(
                            required(SRC),
                            path,
                            required(FSTYPE),
                            addNoauto ? options + ",noauto" : options,
                            arguments.get(DUMP),
                            arguments.get(PASSNO))
                    .map(Mount::escape)
                    .collect(joining(" "));
        }

        /** Swap areas all have the mount point "none", so their device tells them apart. */
        private boolean isEntry(String line) {
            List<String> fields = Lines.words(line);
            return fields.size() >= 4
                    && !fields.get(0).startsWith("#")
                    && fields.get(1).equals(escape(path))
                    && (!path.equals("none")
                            || arguments
                                    .find(SRC)
                                    .map(Mount::escape)
                                    .map(fields.get(0)::equals)
                                    .orElse(true));
        }

        private String required(Option<String> option) {
            return arguments
                    .findFilled(option)
                    .orElseThrow(() -> failed(
                            "mount: '" + option.name() + "' is required with state=" + arguments.get(STATE) + "."));
        }

        private static String normalised(String line) {
            return Stream.concat(Lines.words(line.replaceFirst("\\s#.*", "")).stream(), Stream.of("0", "0"))
                    .limit(6)
                    .collect(joining(" "));
        }

        private static String escape(String field) {
            return field.replace("\\", "\\134")
                    .replace(" ", "\\040")
                    .replace("\t", "\\011")
                    .replace("\n", "\\012");
        }
    }
}
