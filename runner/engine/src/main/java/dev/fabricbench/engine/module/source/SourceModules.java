package dev.fabricbench.engine.module.source;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class SourceModules {
    private SourceModules() {}

    public static List<TaskModule> all() {
        return List.of(new GetUrlModule(), new UriModule(), new UnarchiveModule(), new GitModule());
    }
}
