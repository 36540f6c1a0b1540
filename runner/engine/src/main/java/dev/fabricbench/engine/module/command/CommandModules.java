package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class CommandModules {
    private CommandModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new CommandModule(),
                new ShellModule(),
                new RawModule(),
                new ScriptModule(),
                new AsyncStatusModule(),
                new PingModule());
    }
}
