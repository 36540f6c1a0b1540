package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.util.ArrayList;
import java.util.List;

/** Makes folders on a node. */
public final class Folders {
    private Folders() {}

    /** Makes the folder if need be. It gets the attributes, and so does each folder made on the way to it. */
    public static ModuleResult ensure(TaskHost node, RemoteFile folder, Attributes attributes) {
        if (folder.isDirectory()) {
            return attributes.applyTo(node, folder);
        }
        if (folder.exists()) {
            throw failed(folder.path() + " already exists as a " + folder.state());
        }
        if (node.checkMode()) {
            return ModuleResult.changedIf(true);
        }
        List<String> missing = new ArrayList<>(folder.missingFolders());
        missing.add(folder.path());
        List<List<String>> steps = creation(missing, attributes, folder.umask());
        steps.add(List.of("describe", "--", folder.path()));
        FileStatus made = FileStatus.parse(node.steps(steps, "create the directory " + folder.path()));
        return ModuleResult.changedIf(true).with(made.summary());
    }

    public static ModuleResult ensure(TaskHost node, String path, Attributes attributes) {
        return ensure(node, node.inspect(Inspection.of(path).following(true)), attributes);
    }

    /** Makes the folders that are missing above a file. */
    public static void createAbove(TaskHost node, RemoteFile file, Attributes attributes) {
        List<String> missing = file.missingFolders();
        if (!missing.isEmpty() && !node.checkMode()) {
            node.steps(
                    creation(missing, attributes, file.umask()),
                    "create the directory " + PosixPaths.dirname(file.path()));
        }
    }

    private static List<List<String>> creation(List<String> outermostFirst, Attributes attributes, int umask) {
        List<List<String>> steps = new ArrayList<>();
        steps.add(List.of("mkdir", "-p", "--", outermostFirst.get(outermostFirst.size() - 1)));
        for (int i = outermostFirst.size() - 1; i >= 0; i--) {
            // These two name folders that were there before.
            if (!List.of(".", "..").contains(PosixPaths.basename(outermostFirst.get(i)))) {
                steps.addAll(attributes.stepsForNew(outermostFirst.get(i), true, umask));
            }
        }
        return steps;
    }
}
