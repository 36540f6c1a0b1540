package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

final class WaitForConnectionModule implements HostModule {
    private static final Option<Long> TIMEOUT =
            Option.integer("timeout", "Seconds to keep trying.").orElse(600L);
    private static final Option<Long> DELAY =
            Option.integer("delay", "Seconds before the first try.").orElse(0L);
    private static final Option<Long> SLEEP =
            Option.integer("sleep", "Seconds between tries.").orElse(1L);
    private static final Option<Long> CONNECT_TIMEOUT = Option.integer(
                    "connect_timeout", "Seconds to wait for an answer once logged in.")
            .orElse(5L);
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "wait_for_connection", "Waits until the host runs commands.")
            .options(TIMEOUT, DELAY, SLEEP, CONNECT_TIMEOUT)
            .returns("elapsed")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.checkMode()) {
            return ModuleResult.ok().as(ModuleResult.Status.SKIPPED);
        }
        Instant start = Instant.now();
        context.cancellation().sleep(Duration.ofSeconds(arguments.get(DELAY)));
        Command probe = Command.shell(":").withTimeout(Duration.ofSeconds(arguments.get(CONNECT_TIMEOUT)));
        Optional<String> obstacle = Waiting.seconds(context, arguments.get(TIMEOUT), arguments.get(SLEEP))
                .untilAnswering(() -> {
                    TaskHost.of(context).run(probe);
                    return Optional.empty();
                });
        ModuleResult result = ModuleResult.ok().with("elapsed", Waiting.secondsSince(start));
        return obstacle.map(reason -> result.failing("timed out waiting for the connection: " + reason))
                .orElse(result);
    }
}
