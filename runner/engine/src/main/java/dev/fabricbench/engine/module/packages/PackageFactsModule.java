package dev.fabricbench.engine.module.packages;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

final class PackageFactsModule implements HostModule {
    private static final Option<List<String>> MANAGER =
            Option.texts("manager", "`auto`, `apt` or `rpm`; the first counts.").orElse(List.of("auto"));
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "package_facts", "Gathers the installed packages as `ansible_facts.packages`.")
            .options(MANAGER)
            .unsupported("strategy")
            .returns("ansible_facts")
            .differs("`origin` is not returned.")
            .build();
    private static final String RPM_FORMAT = "%{NAME} %{VERSION} %{RELEASE} %{EPOCH} %{ARCH}\\n";

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        PackageManager manager = PackageManager.of(
                node, arguments.get(MANAGER).stream().findFirst().orElse("auto"));
        Map<String, List<Map<String, @Nullable Object>>> packages = new TreeMap<>();
        if (manager == PackageManager.APT) {
            for (DebianPackage known : DebianPackage.all(node)) {
                if (known.installed()) {
                    add(packages, known.name(), known.version(), "apt")
                            .putAll(Map.of("arch", known.architecture(), "category", known.section()));
                }
            }
        } else {
            for (String line : node.output(
                            TaskHost.tool("rpm", "-qa", "--queryformat", RPM_FORMAT), "list the packages")
                    .lines()
                    .toList()) {
                List<String> field = Lines.words(line);
                Map<String, @Nullable Object> entry = add(packages, field.get(0), field.get(1), "rpm");
                entry.put("release", field.get(2));
                entry.put("epoch", field.get(3).equals("(none)") ? null : Long.valueOf(field.get(3)));
                entry.put("arch", field.get(4).equals("(none)") ? null : field.get(4));
            }
        }
        return ModuleResult.ok().withFacts(Map.of("packages", packages));
    }

    private static Map<String, @Nullable Object> add(
            Map<String, List<Map<String, @Nullable Object>>> packages, String name, String version, String source) {
        Map<String, @Nullable Object> entry = new TreeMap<>(Map.of("name", name, "version", version, "source", source));
        packages.computeIfAbsent(name, unused -> new ArrayList<>()).add(entry);
        return entry;
    }
}
