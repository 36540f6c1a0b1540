package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What is measured, apart from the tool's figure. Launches with one key repeat one another.
 *
 * @param parameters the values of a matrix, by name
 * @param hosts in the tool's order: for a one-way tool the sender comes first
 * @param devices those it is pinned to: one rail in a sweep, else all of the path's
 */
public record MeasurementKey(
        String path, Map<String, String> parameters, List<String> hosts, List<String> devices, int ranks) {
    public MeasurementKey {
        requireNonNull(path, "it has no path");
        parameters = parameters.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(parameters));
        hosts = List.copyOf(hosts);
        devices = List.copyOf(devices);
    }

    public MeasurementKey(String path, List<String> hosts, List<String> devices, int ranks) {
        this(path, Map.of(), hosts, devices, ranks);
    }

    public MeasurementKey onPath(String path) {
        return new MeasurementKey(path, parameters, hosts, devices, ranks);
    }

    public MeasurementKey onHosts(List<String> hosts) {
        return new MeasurementKey(path, parameters, hosts, devices, ranks);
    }

    public MeasurementKey onDevices(List<String> devices) {
        return new MeasurementKey(path, parameters, hosts, devices, ranks);
    }

    public MeasurementKey withRanks(int ranks) {
        return ranks == this.ranks ? this : new MeasurementKey(path, parameters, hosts, devices, ranks);
    }

    /** What launches on different paths share when their figures are compared. */
    public MeasurementKey onAnyPath() {
        return new MeasurementKey("", parameters, hosts, List.of(), ranks);
    }

    /** Whether a matrix ran it on a single node. A sweep's launches that are pooled by sender name one host too. */
    public boolean spansOneNode() {
        return hosts.size() == 1 && !parameters.isEmpty();
    }

    /** The parameters for people: {@code UCX_RNDV_THRESH=8192 nodes=4}. */
    public String settings() {
        return parameters.isEmpty()
                ? ""
                : parameters.entrySet().stream()
                        .map(parameter -> parameter.getKey() + "=" + parameter.getValue())
                        .collect(joining(" "));
    }

    /** The path and the parameters, which tell one row of a table from the next: {@code rdma nodes=4}. */
    public String label() {
        return parameters.isEmpty() ? path : path + " " + settings();
    }
}
