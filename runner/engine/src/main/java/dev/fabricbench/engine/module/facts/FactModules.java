package dev.fabricbench.engine.module.facts;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class FactModules {
    private FactModules() {}

    public static List<TaskModule> all() {
        return List.of(new SetupModule());
    }
}
