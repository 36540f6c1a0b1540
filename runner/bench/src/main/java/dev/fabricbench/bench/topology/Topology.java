package dev.fabricbench.bench.topology;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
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

    /**
     * Takes a host's leaves from its {@code fabric_switch}, or else its {@code fabric_topology}, or else its Slurm job.
     *
     * @throws dev.fabricbench.remote.problem.ProblemException if a file cannot be read, or has none of the hosts
     */
    static Topology of(List<ProbedHost> hosts, Cancellation cancellation) {
        return new TopologyFinder(hosts, cancellation).find();
    }
}
