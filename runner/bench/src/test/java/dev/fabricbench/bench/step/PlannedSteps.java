package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.bench.scripted.RequestBuilder;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;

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
        StepRequest request = new RequestBuilder(tool, arguments)
                .on(paths)
                .ranksPerNode(ranksPerNode)
                .build();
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
