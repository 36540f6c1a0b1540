package dev.fabricbench.engine.module.account;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class AccountModules {
    private AccountModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AuthorizedKeyModule(),
                new KnownHostsModule(),
                new UserModule(),
                new GroupModule(),
                new GetentModule());
    }
}
