package dev.fabricbench.cli.step;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.store.AtomicFile;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.OptionType;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * The hosts of a sweep that no error of the run names, as files for the next run or job.
 *
 * @param candidates how many there might have been, with those that were dead before the sweep
 */
record GoodNodes(List<TaskContext> hosts, int candidates) {
    static final String INVENTORY = "good-nodes.yaml";
    static final String LIST = "good-nodes.txt";

    /** What it takes to reach a node and to measure it again. Any other variable might be a secret. */
    private static final List<String> VARIABLES = List.of("""
            ansible_host ansible_port ansible_user ansible_connection ansible_ssh_private_key_file
            ansible_ssh_host ansible_ssh_port ansible_ssh_user ansible_private_key_file
            ansible_ssh_args ansible_ssh_common_args ansible_ssh_extra_args
            instance_id host_key_alias private_ip target size region expires hourly_price fabricbench_managed
            cluster_address fabric_ip fabric_devices fabric_interface mpi_home mpi_module conda_env lab_rates
            fabric_switch fabric_topology roce_gid_index roce_traffic_class
            """.strip().split("\\s+"));

    static GoodNodes among(List<TaskContext> hosts, List<Finding> findings) {
        Set<String> blamed = findings.stream()
                .filter(Finding::isError)
                .flatMap(finding -> finding.hosts().stream())
                .collect(toSet());
        List<TaskContext> good =
                hosts.stream().filter(host -> !blamed.contains(host.host())).toList();
        return new GoodNodes(good, good.size() + blamed.size());
    }

    List<String> names() {
        return hosts.stream().map(TaskContext::host).toList();
    }

    void writeTo(Path folder) {
        Map<String, Object> entries = new LinkedHashMap<>();
        hosts.forEach(host -> entries.put(host.host(), variables(host)));
        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        style.setSplitLines(false);
        AtomicFile.replace(folder.resolve(INVENTORY), new Yaml(style).dump(Map.of("nodes", Map.of("hosts", entries))));
        AtomicFile.replace(
                folder.resolve(LIST), names().stream().map(name -> name + "\n").collect(joining()));
    }

    private static Map<String, Object> variables(TaskContext host) {
        Map<String, Object> variables = new LinkedHashMap<>();
        VARIABLES.forEach(name -> host.variable(name)
                .ifPresent(value -> variables.put(
                        name,
                        value instanceof Number || value instanceof Boolean
                                ? value
                                : String.join(",", OptionType.TEXTS.convert(value)))));
        return variables;
    }
}
