package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class SystemModules {
    private SystemModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new SystemdModule(),
                new ServiceModule(),
                new ServiceFactsModule(),
                new SysctlModule(),
                new ModprobeModule(),
                new MountModule(),
                new HostnameModule(),
                new RebootModule(),
                new WaitForModule(),
                new WaitForConnectionModule());
    }
}
