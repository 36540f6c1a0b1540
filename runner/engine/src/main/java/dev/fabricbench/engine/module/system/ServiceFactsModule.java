package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.remote.connection.Command;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

final class ServiceFactsModule implements HostModule {
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "service_facts", "Gathers the services of systemd as `ansible_facts.services`.")
            .returns("ansible_facts")
            .differs("Init scripts are not listed by themselves, and a host without systemd is skipped.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        if (!ServiceModule.runsSystemd(node)) {
            return ModuleResult.skipped("Failed to find any services: systemd is not running.");
        }
        Map<String, String> fileStates = new TreeMap<>();
        rows(node, "list-unit-files", 2).forEach(row -> fileStates.put(row.get(0), row.get(1)));
        Map<String, Object> services = new TreeMap<>();
        fileStates.forEach((name, status) ->
                services.put(name, service(name, name.contains("@.") ? "unknown" : "inactive", status)));
        for (List<String> row : rows(node, "list-units", 4)) {
            String status = row.subList(1, 3).stream()
                    .filter(List.of("not-found", "masked", "failed")::contains)
                    .findFirst()
                    .orElse(fileStates.getOrDefault(row.get(0), row.get(2)));
            services.put(row.get(0), service(row.get(0), row.get(3).equals("running") ? "running" : "stopped", status));
        }
        return ModuleResult.ok().withFacts(Map.of("services", services));
    }

    private static Map<String, String> service(String name, String state, String status) {
        return new TreeMap<>(Map.of("name", name, "state", state, "status", status, "source", "systemd"));
    }

    private static List<List<String>> rows(TaskHost node, String verb, int columns) {
        Command list =
                TaskHost.tool("systemctl", verb, "--type=service", "--all", "--plain", "--no-legend", "--no-pager");
        return node.output(list, "list the services")
                .lines()
                .map(Lines::words)
                .filter(row -> row.size() >= columns)
                .toList();
    }
}
