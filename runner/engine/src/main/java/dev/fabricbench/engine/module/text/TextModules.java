package dev.fabricbench.engine.module.text;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class TextModules {
    private TextModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new LineInFileModule(),
                new BlockInFileModule(),
                new ReplaceModule(),
                new IniFileModule(),
                new PamLimitsModule());
    }
}
