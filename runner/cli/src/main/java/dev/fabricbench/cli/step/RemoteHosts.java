package dev.fabricbench.cli.step;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.OptionType;
import java.util.Optional;
import java.util.function.Function;

/** Hands hosts to the layers below, which know nothing of tasks and templates. */
public final class RemoteHosts {
    private RemoteHosts() {}

    static RemoteHost of(TaskContext context) {
        return new RemoteHost(
                context.host(),
                context.connection(),
                context.become(),
                context.environment(),
                asText(context::variable));
    }

    public static RemoteHost.Variables asText(Function<String, Optional<Object>> variables) {
        return name -> variables
                .apply(name)
                .map(value -> String.join(",", OptionType.TEXTS.convert(value)))
                .filter(text -> !text.isEmpty());
    }
}
