package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;

/** A question about one path, answered in one round trip. */
public record Inspection(String path, String nameInFolder, boolean follow, String detail) {
    /** The largest file that modules load to edit or return it. */
    public static final int CONTENT_LIMIT = 32 << 20;

    private static final Script INSPECT = TaskHost.script(Inspection.class, "inspect.sh");

    public static Inspection of(String path) {
        if (path.isEmpty()) {
            throw failed("the path is empty.");
        }
        return new Inspection(path, "", false, "");
    }

    /** If the path is a link, asks about the file that it leads to. */
    public Inspection following(boolean links) {
        return new Inspection(path, nameInFolder, links, detail);
    }

    /** If the path is a folder, asks about this name inside it. */
    public Inspection orInside(String name) {
        return new Inspection(path, name, follow, detail);
    }

    /** Also asks for a digest such as "sha1". */
    public Inspection withDigest(String algorithm) {
        return new Inspection(path, nameInFolder, follow, algorithm);
    }

    public Inspection withContent() {
        return new Inspection(path, nameInFolder, follow, "content");
    }

    RemoteFile runOn(TaskHost node) {
        Command command =
                INSPECT.call(path, nameInFolder, String.valueOf(follow), detail, String.valueOf(CONTENT_LIMIT + 1));
        return new RemoteFile(node.require(command, "read " + path).stdout().bytes());
    }
}
