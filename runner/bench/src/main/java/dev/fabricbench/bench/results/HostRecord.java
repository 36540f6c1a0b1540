package dev.fabricbench.bench.results;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A host as it was when it was measured.
 *
 * @param target {@code lab}, {@code azure} or {@code aws}; null if no stack of ours made it
 * @param size the Azure size or the AWS instance type
 * @param instanceId tells this machine from a later one of the same name; its host name if no stack made it
 * @param versions by component: {@code kernel}, {@code driver}, {@code firmware}, {@code mpi}, {@code ucx}
 * @param linkRates by fabric device, in B/s, where the device reports one
 * @param ports its rails
 */
public record HostRecord(
        String name,
        @Nullable String target,
        @Nullable String size,
        @Nullable String region,
        @Nullable String instanceId,
        Map<String, String> versions,
        Map<String, Double> linkRates,
        List<PortRecord> ports) {

    public HostRecord {
        versions = Collections.unmodifiableMap(new TreeMap<>(versions));
        linkRates = Collections.unmodifiableMap(new TreeMap<>(linkRates));
        ports = List.copyOf(ports);
    }

    public HostRecord(
            String name,
            @Nullable String target,
            @Nullable String size,
            @Nullable String region,
            @Nullable String instanceId,
            Map<String, String> versions) {
        this(name, target, size, region, instanceId, versions, Map.of(), List.of());
    }

    /** This description with the versions that only an earlier step looked up. */
    public HostRecord after(HostRecord earlier) {
        Map<String, String> all = new TreeMap<>(earlier.versions);
        all.putAll(versions);
        return new HostRecord(name, target, size, region, instanceId, all, linkRates, ports);
    }
}
