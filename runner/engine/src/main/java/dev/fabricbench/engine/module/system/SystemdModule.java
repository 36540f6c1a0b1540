package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.yaml.Glob;
import java.util.List;
import java.util.Optional;

final class SystemdModule implements HostModule {
    private static final Option<String> NAME = Option.text("name", "The unit.").alias("service", "unit");
    private static final Option<Boolean> MASKED = Option.bool("masked", "Whether it is impossible to start.");
    private static final Option<Boolean> DAEMON_RELOAD =
            Option.flag("daemon_reload", "Read unit files again first.").alias("daemon-reload");
    private static final Option<Boolean> DAEMON_REEXEC =
            Option.flag("daemon_reexec", "Restart systemd itself first.").alias("daemon-reexec");
    private static final Option<String> SCOPE = Option.text("scope", "Whose units.")
            .oneOf("system", "user", "global")
            .orElse("system");
    private static final Option<Boolean> NO_BLOCK = Option.flag("no_block", "Do not wait for the job.");
    private static final Option<Boolean> FORCE = Option.flag("force", "Replace links that are in the way.");
    /** What service hands on if the host runs systemd. */
    static final List<Option<?>> OWN_OPTIONS = List.of(MASKED, DAEMON_RELOAD, DAEMON_REEXEC, SCOPE, NO_BLOCK, FORCE);

    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "systemd", "Starts, stops, enables or masks a unit of systemd.")
            .alsoBuiltin("systemd_service")
            .options(NAME, SystemdUnit.STATE, SystemdUnit.ENABLED)
            .options(OWN_OPTIONS)
            .returns("name", "status", "state", "enabled")
            .differs("systemd must be running: a chroot is not supported.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        Optional<String> name = arguments.findFilled(NAME);
        if (name.isEmpty()
                && (arguments.has(SystemdUnit.STATE) || arguments.has(SystemdUnit.ENABLED) || arguments.has(MASKED))) {
            return ModuleResult.failed("systemd: 'state', 'enabled' and 'masked' need 'name'.");
        }
        if (name.filter(Glob::hasWildcards).isPresent()) {
            return ModuleResult.failed("systemd: '" + name.get() + "' has a wildcard. Loop over the units instead.");
        }
        List<String> systemctl = systemctl(arguments);
        if (arguments.get(DAEMON_RELOAD)) {
            node.change(CommandWords.of().add(systemctl).add("daemon-reload").tool(), "reload systemd");
        }
        if (arguments.get(DAEMON_REEXEC)) {
            node.change(CommandWords.of().add(systemctl).add("daemon-reexec").tool(), "restart systemd");
        }
        return name.map(unit -> new SystemdUnit(node, systemctl, unit)
                        .ensure(
                                arguments.find(MASKED),
                                arguments.find(SystemdUnit.ENABLED),
                                arguments.find(SystemdUnit.STATE)))
                .orElse(ModuleResult.ok());
    }

    private static List<String> systemctl(ModuleArguments arguments) {
        String scope = arguments.get(SCOPE);
        // sudo does not say where the user's own systemd listens.
        return CommandWords.of()
                .addIf(
                        scope.equals("user"),
                        "sh",
                        "-c",
                        "XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/run/user/$(id -u)} exec \"$@\"",
                        "sh")
                .add("systemctl")
                .addIf(!scope.equals("system"), "--" + scope)
                .addIf(arguments.get(NO_BLOCK), "--no-block")
                .addIf(arguments.get(FORCE), "--force")
                .list();
    }
}
