package dev.fabricbench.engine.module.control;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class ControlModules {
    private ControlModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new DebugModule(),
                new AssertModule(),
                new FailModule(),
                new SetFactModule(),
                new IncludeVarsModule(),
                new AddHostModule(),
                new GroupByModule(),
                new PauseModule(),
                new ValidateArgumentSpecModule());
    }
}
