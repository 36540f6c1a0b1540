package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.tool.Placeholders;
import java.util.Map;

/** How the user's program is started on its hosts: the step's {@code launcher}, with the options that belong to it. */
public sealed interface Startup extends Launcher permits MpiStartup, EachHostStartup, ClientServerStartup {
    /** PyTorch's default for MASTER_PORT. */
    int USUAL_PORT = 29_500;

    /** As the results record them. */
    Map<String, String> options();

    default Workload.Library library() {
        return Workload.Library.NONE;
    }

    default Startup with(Placeholders values) {
        return this;
    }
}
