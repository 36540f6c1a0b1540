package dev.fabricbench.engine.module.packages;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class PackageModule implements HostModule {
    private static final Option<List<String>> NAME =
            Option.texts("name", "The packages.").alias("pkg", "package");
    private static final Option<String> STATE = Option.text("state", "What they are to be.")
            .oneOf("present", "installed", "latest", "absent", "removed")
            .orElse("present");
    private static final Option<String> USE =
            Option.text("use", "The package manager.").orElse("auto");

    private final HostModule apt;
    private final HostModule dnf;
    private final ModuleSpec spec;

    PackageModule(HostModule apt, HostModule dnf) {
        this.apt = apt;
        this.dnf = dnf;
        Map<String, Option<?>> options = new LinkedHashMap<>();
        Stream.of(NAME, STATE, USE).forEach(option -> options.put(option.name(), option));
        for (HostModule module : List.of(apt, dnf)) {
            for (Option<?> option : module.spec().options()) {
                options.putIfAbsent(
                        option.name(),
                        Option.any(
                                option.name(), "Passed on to " + module.spec().name() + "."));
            }
        }
        spec = ModuleSpec.builtin("package", "Installs or removes packages with the host's own manager, apt or dnf.")
                .options(List.copyOf(options.values()))
                .build();
    }

    @Override
    public ModuleSpec spec() {
        return spec;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        HostModule module =
                PackageManager.of(TaskHost.of(context), arguments.get(USE)) == PackageManager.APT ? apt : dnf;
        return module.run(module.spec().bind(arguments.allBut(USE)), context);
    }
}
