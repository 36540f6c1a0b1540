package dev.fabricbench.bench.settings;

import dev.fabricbench.remote.connection.HostVariables;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the user says of a host's place in the fabric.
 *
 * @param address the name by which the other nodes reach it
 * @param devices its RDMA ports, as {@code mlx5_0} or {@code mlx5_0:1}; empty to have them found
 * @param interfaces its IP interfaces on the fabric; empty to have them found
 * @param leafSwitch the switch that it is cabled to
 * @param topology a file on the controller with the output of ibnetdiscover, or Slurm's topology.conf
 * @param roceTrafficClass the whole byte, of which the upper six bits are the DSCP
 */
public record FabricSettings(
        Optional<String> address,
        List<String> devices,
        List<String> interfaces,
        Optional<String> leafSwitch,
        Optional<String> topology,
        Optional<Integer> roceGidIndex,
        Optional<Integer> roceTrafficClass,
        String sysfs,
        String procfs) {
    private static final int LARGEST_BYTE = 255;

    static FabricSettings read(HostVariables variables) {
        return new FabricSettings(
                variables.first("cluster_address"),
                names(variables, "fabric_devices"),
                names(variables, "fabric_interface"),
                variables.first("fabric_switch"),
                variables.first("fabric_topology"),
                variables.number(0, LARGEST_BYTE, "roce_gid_index"),
                variables.number(0, LARGEST_BYTE, "roce_traffic_class"),
                variables.first("fabric_sysfs").orElse("/sys"),
                variables.first("fabric_procfs").orElse("/proc"));
    }

    static List<String> names(HostVariables variables, String variable) {
        return variables.first(variable).stream()
                .flatMap(text -> Stream.of(text.split(",")))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }
}
