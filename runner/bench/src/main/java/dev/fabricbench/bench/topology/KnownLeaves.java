package dev.fabricbench.bench.topology;

import dev.fabricbench.bench.fabric.Device;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** @param byHost the leaves of each host, by the device's name */
record KnownLeaves(Map<String, Map<String, String>> byHost, List<String> gaps) implements Topology {
    @Override
    public Optional<String> leaf(String host, Device device) {
        return Optional.ofNullable(byHost.getOrDefault(host, Map.of()).get(device.name()));
    }
}
