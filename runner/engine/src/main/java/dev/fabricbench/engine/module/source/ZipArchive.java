package dev.fabricbench.engine.module.source;

import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Node;
import dev.fabricbench.engine.module.node.Words;
import dev.fabricbench.remote.connection.Script;
import java.util.List;

/** An archive for unzip. */
record ZipArchive(Node node, String path, String folder, Archive.Selection selection) implements Archive {
    private static final Script COMPARE = Node.script(ZipArchive.class, "zip-compare.sh");

    @Override
    public String handler() {
        return "ZipArchive";
    }

    @Override
    public List<String> members() {
        return node.output(Words.of("unzip", "-Z1").add(operands()).tool(), "read the archive")
                .lines()
                .toList();
    }

    @Override
    public boolean isUnpacked(Attributes overridden) {
        Words arguments = Words.of(folder).add(selection.options()).add(operands());
        return node.output(COMPARE.call(arguments.list()), "compare the archive with " + folder)
                .isEmpty();
    }

    @Override
    public void unpack() {
        Words unzip = Words.of("unzip", "-q", "-o")
                .addIf(selection.keepNewer(), "-u")
                .add(selection.options())
                .add("-d", folder)
                .add(operands());
        node.require(unzip.tool(), "unpack the archive in " + folder);
    }

    private List<String> operands() {
        return Words.of(path)
                .add(selection.include())
                .addIf(!selection.exclude().isEmpty(), "-x")
                .add(selection.exclude())
                .list();
    }
}
