package dev.fabricbench.cli.step;

import dev.fabricbench.bench.fabric.Machine;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.OptionType;
import java.util.Optional;
import java.util.function.Function;

/** Hands hosts to the layers below, which know nothing of tasks and templates. */
public final class Machines {
    private Machines() {}

    static Machine of(TaskContext context) {
        return new Machine(
                context.host(),
                context.connection(),
                context.become(),
                context.environment(),
                asText(context::variable));
    }

    public static Machine.Variables asText(Function<String, Optional<Object>> variables) {
        return name -> variables
                .apply(name)
                .map(value -> String.join(",", OptionType.TEXTS.convert(value)))
                .filter(text -> !text.isEmpty());
    }
}
