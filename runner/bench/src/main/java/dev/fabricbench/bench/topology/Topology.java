package dev.fabricbench.bench.topology;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The leaf switches of a step's hosts, as far as they are known. */
public interface Topology {
    Topology NONE = (host, device) -> Optional.empty();

    /** The name of the switch that a device is cabled to. A host's rails may hang on different leaves. */
    Optional<String> leaf(String host, Device device);

    /** What the user should know of how complete this is, in whole sentences. */
    default List<String> gaps() {
        return List.of();
    }

    /** Reads what the hosts' variables say of their switches. */
    static Topology of(List<ProbedHost> hosts, Cancellation cancellation) {
        Map<String, String> leaves = new HashMap<>();
        hosts.forEach(host ->
                host.remote().settings().fabric().leafSwitch().ifPresent(leaf -> leaves.put(host.name(), leaf)));
        return (host, device) -> Optional.ofNullable(leaves.get(host));
    }
}
