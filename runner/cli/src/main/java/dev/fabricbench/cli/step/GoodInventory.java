package dev.fabricbench.cli.step;

import dev.fabricbench.bench.results.store.AtomicFile;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.OptionType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** The inventory of the good nodes, for the next run or job. */
final class GoodInventory {
    static final String NAME = "good-nodes.yaml";

    /** What it takes to reach a node and to measure it again. Any other variable might be a secret. */
    private static final List<String> VARIABLES = List.of("""
            ansible_host ansible_port ansible_user ansible_connection ansible_ssh_private_key_file
            ansible_ssh_host ansible_ssh_port ansible_ssh_user ansible_private_key_file
            ansible_ssh_args ansible_ssh_common_args ansible_ssh_extra_args
            instance_id host_key_alias private_ip target size region expires hourly_price fabricbench_managed
            cluster_address fabric_ip fabric_devices fabric_interface mpi_home mpi_module conda_env lab_rates
            fabric_switch fabric_topology roce_gid_index roce_traffic_class
            """.strip().split("\\s+"));

    private final Map<String, Map<String, Object>> variablesByHost = new HashMap<>();

    void add(TaskContext host) {
        variablesByHost.put(host.host(), variables(host::variable));
    }

    /** Takes over the hosts of an earlier run's file, if it has one. */
    void addAllIn(Path folder) {
        if (Files.exists(folder.resolve(NAME))) {
            Inventory earlier = Inventory.load(List.of(folder.resolve(NAME).toString()));
            for (String host : earlier.hosts()) {
                variablesByHost.put(
                        host,
                        variables(name ->
                                Optional.ofNullable(earlier.variables(host).get(name))));
            }
        }
    }

    void write(Path folder, List<String> hosts) {
        Map<String, Object> entries = new LinkedHashMap<>();
        hosts.forEach(host -> entries.put(host, variablesByHost.getOrDefault(host, new HashMap<>())));
        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        style.setSplitLines(false);
        AtomicFile.replace(folder.resolve(NAME), new Yaml(style).dump(Map.of("nodes", Map.of("hosts", entries))));
    }

    private static Map<String, Object> variables(Function<String, Optional<Object>> source) {
        Map<String, Object> variables = new LinkedHashMap<>();
        VARIABLES.forEach(name -> source.apply(name)
                .ifPresent(value -> variables.put(
                        name,
                        value instanceof Number || value instanceof Boolean
                                ? value
                                : String.join(",", OptionType.TEXTS.convert(value)))));
        return variables;
    }
}
