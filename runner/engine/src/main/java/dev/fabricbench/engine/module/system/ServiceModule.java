package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class ServiceModule implements HostModule {
    private static final Option<String> NAME =
            Option.text("name", "The service.").alias("service", "unit");
    private static final Option<String> USE = Option.text("use", "The service manager.")
            .oneOf(
                    "auto",
                    "systemd",
                    "systemd_service",
                    "ansible.builtin.systemd",
                    "ansible.builtin.systemd_service",
                    "sysvinit",
                    "service")
            .orElse("auto");
    private static final List<Option<?>> OF_INIT_SCRIPTS = List.of(
            Option.text("arguments", "Has no effect with systemd, and is refused without it.")
                    .alias("args"),
            Option.text("pattern", "The same."),
            Option.text("runlevel", "The same."),
            Option.any("sleep", "The same."));
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "service", "Starts, stops or enables a service, through systemd or an init script.")
            .options(NAME, SystemdUnit.STATE, SystemdUnit.ENABLED, USE)
            .options(SystemdModule.OWN_OPTIONS)
            .options(OF_INIT_SCRIPTS)
            .returns("name", "status", "state", "enabled")
            .differs("Without systemd, the script's `status` must work, and `enabled` needs `update-rc.d`.")
            .build();
    private static final String IS_ENABLED = "for link in /etc/rc[2-5].d/S??\"$1\"; do [ -L \"$link\" ] && exit; done";

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        if (arguments.get(USE).equals("auto")
                ? runsSystemd(node)
                : arguments.get(USE).contains("systemd")) {
            ModuleResult result = new SystemdModule().run(arguments, context);
            for (String unused : given(OF_INIT_SCRIPTS, arguments)) {
                result = result.withWarning("service: '" + unused + "' has no effect with systemd.");
            }
            return result;
        }
        List<String> refused = new ArrayList<>(given(SystemdModule.OWN_OPTIONS, arguments));
        refused.addAll(given(OF_INIT_SCRIPTS, arguments));
        if (!refused.isEmpty()) {
            return ModuleResult.failed(
                    "service: " + String.join(" and ", refused) + " cannot be used on a host without systemd.");
        }
        if (!arguments.has(NAME) || !(arguments.has(SystemdUnit.STATE) || arguments.has(SystemdUnit.ENABLED))) {
            return ModuleResult.failed("service: 'name' is required, and one of 'state' and 'enabled'.");
        }
        return throughInitScript(node, arguments.get(NAME), arguments);
    }

    private static List<String> given(List<Option<?>> options, ModuleArguments arguments) {
        return options.stream().filter(arguments::has).map(Option::name).toList();
    }

    private static ModuleResult throughInitScript(TaskHost node, String name, ModuleArguments arguments) {
        if (!node.inspect(Inspection.of("/etc/init.d/" + name)).resolves()) {
            return ModuleResult.failed("Could not find the requested service " + name + ": host");
        }
        ModuleResult result = ModuleResult.ok().with("name", name);
        Optional<Boolean> enabled = arguments.find(SystemdUnit.ENABLED);
        if (enabled.isPresent()
                && enabled.get() != node.run(Command.shell(IS_ENABLED, name)).succeeded()) {
            node.change(TaskHost.tool("update-rc.d", name, "defaults"), "register the service " + name);
            node.change(
                    TaskHost.tool("update-rc.d", name, enabled.get() ? "enable" : "disable"),
                    "set whether " + name + " starts at boot");
            result = result.alsoChangedIf(true).with("enabled", enabled.get());
        }
        Optional<String> verb = arguments
                .find(SystemdUnit.STATE)
                .flatMap(state -> SystemdUnit.action(
                        state,
                        node.run(TaskHost.tool("service", name, "status")).succeeded()));
        verb.ifPresent(action -> node.change(TaskHost.tool("service", name, action), action + " the service " + name));
        return result.alsoChangedIf(verb.isPresent());
    }

    static boolean runsSystemd(TaskHost node) {
        return node.inspect(Inspection.of("/run/systemd/system")).exists();
    }
}
