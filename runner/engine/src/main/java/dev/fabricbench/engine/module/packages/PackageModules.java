package dev.fabricbench.engine.module.packages;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class PackageModules {
    private PackageModules() {}

    public static List<TaskModule> all() {
        HostModule apt = new AptModule();
        HostModule dnf = new DnfModule();
        return List.of(
                apt,
                dnf,
                new PackageModule(apt, dnf),
                new PackageFactsModule(),
                new AptRepositoryModule(),
                new YumRepositoryModule());
    }
}
