package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Brings one unit of systemd into the state that a task wants. */
record SystemdUnit(TaskHost node, List<String> systemctl, String name) {
    static final Option<String> STATE = Option.text("state", "`restarted` and `reloaded` always act.")
            .oneOf("started", "stopped", "restarted", "reloaded");
    static final Option<Boolean> ENABLED = Option.bool("enabled", "Whether it starts at boot.");

    private static final Set<String> RUNNING = Set.of("active", "activating");
    /** systemctl succeeds for these, although the unit would not start at the next boot by itself. */
    private static final Set<String> NOT_QUITE_ENABLED = Set.of("enabled-runtime", "indirect", "alias");

    ModuleResult ensure(Optional<Boolean> masked, Optional<Boolean> enabled, Optional<String> state) {
        Map<String, String> status = Lines.settings(node.output(command("show"), "ask systemd about " + name), '=');
        ModuleResult result = ModuleResult.ok().with("name", name).with("status", status);
        if (masked.isPresent()
                && masked.get()
                        != node.run(command("is-enabled"))
                                .stdout()
                                .text()
                                .strip()
                                .equals("masked")) {
            result = result.and(act(masked.get() ? "mask" : "unmask"));
        }
        if ((enabled.isPresent() || state.isPresent())
                && status.getOrDefault("LoadState", "not-found").equals("not-found")) {
            return result.failing("Could not find the requested service " + name + ": host");
        }
        if (enabled.isPresent()) {
            CommandResult answer = node.run(command("is-enabled"));
            boolean isEnabled = answer.succeeded()
                    && !NOT_QUITE_ENABLED.contains(answer.stdout().text().strip());
            result = (isEnabled == enabled.get() ? result : result.and(act(enabled.get() ? "enable" : "disable")))
                    .with("enabled", enabled.get());
        }
        if (state.isPresent()) {
            String active = status.getOrDefault("ActiveState", "");
            boolean running =
                    RUNNING.contains(active) || (state.get().equals("stopped") && active.equals("deactivating"));
            result = result.and(action(state.get(), running).map(this::act).orElse(ModuleResult.ok()))
                    .with("state", state.get().equals("stopped") ? "stopped" : "started");
        }
        return result;
    }

    /** The verb that takes a service to the state, for systemd and for init scripts alike. */
    static Optional<String> action(String state, boolean running) {
        if (state.equals("stopped")) {
            return running ? Optional.of("stop") : Optional.empty();
        }
        if (!running) {
            return Optional.of("start");
        }
        return state.equals("started")
                ? Optional.empty()
                : Optional.of(state.equals("restarted") ? "restart" : "reload");
    }

    private ModuleResult act(String verb) {
        node.change(command(verb), verb + " the service " + name);
        return ModuleResult.changedIf(true);
    }

    private Command command(String verb) {
        return CommandWords.of().add(systemctl).add(verb, "--", name).tool();
    }
}
