package dev.fabricbench.bench.fabric;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.NodeAllocation;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A machine as a part of the cluster.
 *
 * @param address the name by which the other nodes reach it
 * @param control the interface through which it reaches them by name
 */
public record ProbedHost(RemoteHost remote, Hardware hardware, String address, NetworkInterface control) {
    private static final Script ROUTE = Script.resource(ProbedHost.class, "route.sh");

    /** Looks at all the machines at once; there must be two or more. */
    public static List<ProbedHost> survey(List<RemoteHost> hosts, Cancellation cancellation) {
        List<Hardware> hardware = Parallel.map(hosts, remote -> Hardware.probe(remote, cancellation));
        List<Integer> places = IntStream.range(0, hosts.size()).boxed().toList();
        List<String> addresses = places.stream()
                .map(place -> hosts.get(place)
                        .settings()
                        .fabric()
                        .address()
                        .orElse(hardware.get(place).hostname()))
                .toList();
        return Parallel.map(places, place -> {
            String peer = addresses.get((place + 1) % hosts.size());
            NetworkInterface control = towards(peer, hosts.get(place), hardware.get(place), cancellation);
            return new ProbedHost(hosts.get(place), hardware.get(place), addresses.get(place), control);
        });
    }

    private static NetworkInterface towards(
            String peer, RemoteHost remote, Hardware hardware, Cancellation cancellation) {
        String name = remote.ask("find the route to " + peer, ROUTE.call(peer), cancellation)
                .strip();
        return hardware.findInterface(name)
                .orElseThrow(() -> ProblemException.taskFailed(remote.name() + " reaches " + peer + " through " + name
                        + ", which does not leave the node. Each host must be a machine of its own;"
                        + " if it is, set its cluster_address to the address that the others reach it by."));
    }

    public String name() {
        return remote.name();
    }

    /** Its GPUs, or those of them that the Slurm job has. */
    public int usableGpus() {
        return remote.share().flatMap(NodeAllocation::gpus).orElse(hardware.gpus());
    }

    /** Whether other nodes may run on the same processors, so that binding ranks would stack them up. */
    public boolean sharesProcessors() {
        return control.virtual();
    }
}
