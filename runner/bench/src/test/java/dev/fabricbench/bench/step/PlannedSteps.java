package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import java.util.Optional;

/** Works out steps for two made-up nodes, and launches nothing. */
abstract class PlannedSteps extends TwoFakeNodes {
    static final String OPEN_MPI = "echo 'mpirun (Open MPI) 4.1.7rc1'";

    void install(String home, String mpirun, String program) {
        onBoth(node -> node.program(home + "/bin/mpirun", mpirun).program(home + "/" + program, ""));
    }

    Benchmark prepare(String tool, String arguments, String paths, int ranksPerNode) {
        return prepare(Tools.named(tool), arguments, paths, ranksPerNode);
    }

    Benchmark prepare(Tool tool, String arguments, String paths, int ranksPerNode) {
        StepRequest request = new StepRequest(
                "step",
                tool,
                new ToolArguments(ShellWords.split(arguments)),
                PathDefinition.parse(paths, null),
                false,
                Optional.empty(),
                Optional.of(ranksPerNode),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                names -> List.of());
        return Benchmark.prepare(request, List.of(a.remote(), b.remote()), new Cancellation());
    }

    String commands(String tool, String arguments, String path, int ranksPerNode) {
        return commands(Tools.named(tool), arguments, path, ranksPerNode);
    }

    /** Without the nodes' made-up roots, and the search paths that hold them. */
    String commands(Tool tool, String arguments, String path, int ranksPerNode) {
        return String.join(
                        "\n",
                        prepare(tool, arguments, path, ranksPerNode).commands().get(path))
                .replace(a.root().toString(), "")
                .replace(b.root().toString(), "")
                .replaceAll(" (-x )?(PATH|LD_LIBRARY_PATH|HOME)(=\\S+)?", "");
    }
}
