package dev.fabricbench.engine.module.source;

import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.remote.connection.Script;
import java.util.List;

/** An archive for unzip. */
record ZipArchive(TaskHost node, String path, String folder, Archive.Selection selection) implements Archive {
    private static final Script COMPARE = TaskHost.script(ZipArchive.class, "zip-compare.sh");

    @Override
    public String handler() {
        return "ZipArchive";
    }

    @Override
    public List<String> members() {
        return node.output(CommandWords.of("unzip", "-Z1").add(operands()).tool(), "read the archive")
                .lines()
                .toList();
    }

    @Override
    public boolean isUnpacked(Attributes overridden) {
        CommandWords arguments =
                CommandWords.of(folder).add(selection.options()).add(operands());
        return node.output(COMPARE.call(arguments.list()), "compare the archive with " + folder)
                .isEmpty();
    }

    @Override
    public void unpack() {
        CommandWords unzip = CommandWords.of("unzip", "-q", "-o")
                .addIf(selection.keepNewer(), "-u")
                .add(selection.options())
                .add("-d", folder)
                .add(operands());
        node.require(unzip.tool(), "unpack the archive in " + folder);
    }

    private List<String> operands() {
        return CommandWords.of(path)
                .add(selection.include())
                .addIf(!selection.exclude().isEmpty(), "-x")
                .add(selection.exclude())
                .list();
    }
}
