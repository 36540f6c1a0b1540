package dev.fabricbench.cli.step;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.settings.HostSettings;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.remote.problem.ProblemException;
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
                settings(context.host(), context::variable));
    }

    /** A list is joined with commas. */
    public static String text(Object value) {
        return String.join(",", OptionType.TEXTS.convert(value));
    }

    public static HostSettings settings(String host, Function<String, Optional<Object>> variables) {
        try {
            return HostSettings.read(name -> variables.apply(name).map(RemoteHosts::text));
        } catch (ProblemException e) {
            throw ProblemException.failed(host + ": " + e.getMessage());
        }
    }
}
