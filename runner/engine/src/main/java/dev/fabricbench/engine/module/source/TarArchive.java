package dev.fabricbench.engine.module.source;

import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** An archive for GNU tar, which recognises its compression. */
record TarArchive(TaskHost node, String path, String folder, Archive.Selection selection) implements Archive {
    private static final Pattern DIFFERENT = Pattern.compile(
            ": (Mod time differs|Size differs|Contents differ|Symlink differs|File type differs|Not linked to .*|.*No such file or directory)$");

    @Override
    public String handler() {
        return "TgzArchive";
    }

    @Override
    public List<String> members() {
        return node.output(tar("--list"), "read the archive")
                .lines()
                .map(name -> StringUtils.stripStart(name, "/"))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    @Override
    public boolean isUnpacked(Attributes overridden) {
        CommandResult compared = node.run(tar("--diff"));
        boolean root = node.steps(List.of(List.of("id", "-u")), "find the user")
                .strip()
                .equals("0");
        return (compared.stdout().text() + compared.stderr().text())
                .lines()
                // Stripping leading names can leave a member with none.
                .filter(line -> !line.contains(": : Warning: Cannot stat"))
                .noneMatch(line -> DIFFERENT.matcher(line).find()
                        || (line.endsWith(": Mode differs") && overridden.mode().isEmpty())
                        || (line.endsWith(": Uid differs")
                                && root
                                && overridden.owner().isEmpty())
                        || (line.endsWith(": Gid differs")
                                && root
                                && overridden.group().isEmpty()));
    }

    @Override
    public void unpack() {
        node.require(tar("--extract"), "unpack the archive in " + folder);
    }

    private Command tar(String action) {
        return CommandWords.of(
                        "tar",
                        action,
                        "--force-local",
                        "--quoting-style=literal",
                        "--show-transformed-names",
                        "-f",
                        path,
                        "-C",
                        folder)
                .add(selection.options())
                .addIf(selection.keepNewer() && action.equals("--extract"), "--keep-newer-files")
                .add(selection.exclude().stream()
                        .map(pattern -> "--exclude=" + pattern)
                        .toList())
                .add("--")
                .add(selection.include())
                .tool();
    }
}
