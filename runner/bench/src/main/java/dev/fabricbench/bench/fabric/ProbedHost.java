package dev.fabricbench.bench.fabric;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.NodeAllocation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A machine as a part of the cluster.
 *
 * @param address the name by which the other nodes reach it
 * @param control the interface through which it reaches them by name
 * @param sharesProcessors whether other nodes run on the same processors, so that binding ranks would stack them up
 */
public record ProbedHost(
        RemoteHost remote, Hardware hardware, String address, NetworkInterface control, boolean sharesProcessors) {
    private static final Script ROUTE = Script.resource(ProbedHost.class, "route.sh");

    /** Looks at all the machines at once; there must be two or more. */
    public static List<ProbedHost> survey(List<RemoteHost> hosts, Cancellation cancellation) {
        return survey(hosts, Asking.STRICT, cancellation);
    }

    /** What becomes of a question that a host fails to answer: it is thrown, or the host is left out. */
    public interface Asking {
        Asking STRICT = new Asking() {
            @Override
            public <T> Optional<T> attempt(RemoteHost host, Supplier<T> question) {
                return Optional.of(question.get());
            }
        };

        <T> Optional<T> attempt(RemoteHost host, Supplier<T> question);
    }

    /** Looks at the hosts, and returns those that answered. */
    public static List<ProbedHost> survey(List<RemoteHost> asked, Asking asking, Cancellation cancellation) {
        List<Optional<Hardware>> answers =
                Parallel.map(asked, remote -> asking.attempt(remote, () -> Hardware.probe(remote, cancellation)));
        List<RemoteHost> hosts = IntStream.range(0, asked.size())
                .filter(place -> answers.get(place).isPresent())
                .mapToObj(asked::get)
                .toList();
        List<Hardware> hardware = answers.stream().flatMap(Optional::stream).toList();
        if (hosts.size() < Math.min(2, asked.size())) {
            return List.of();
        }
        List<Integer> places = IntStream.range(0, hosts.size()).boxed().toList();
        List<String> addresses = places.stream()
                .map(place -> hosts.get(place)
                        .settings()
                        .fabric()
                        .address()
                        .orElse(hardware.get(place).hostname()))
                .toList();
        Map<Optional<String>, Long> onKernel = hardware.stream().collect(groupingBy(Hardware::bootId, counting()));
        IntFunction<ProbedHost> probe = place -> {
            NetworkInterface control =
                    towardsOthers(addresses, place, hosts.get(place), hardware.get(place), cancellation);
            Hardware own = hardware.get(place);
            // A pod has a veth too, but a kernel of its own or a real adapter.
            boolean likeLab = control.virtual()
                    && onKernel.getOrDefault(own.bootId(), 0L) > 1
                    && own.fabricPorts().stream().allMatch(port -> port.kind() == RdmaPort.Kind.SOFTWARE);
            return new ProbedHost(
                    hosts.get(place),
                    own,
                    addresses.get(place),
                    control,
                    hosts.get(place).settings().inLab() || likeLab);
        };
        return Parallel.map(places, place -> asking.attempt(hosts.get(place), () -> probe.apply(place))).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** The next host's name may be what is wrong, so the one before gets a try too. */
    private static NetworkInterface towardsOthers(
            List<String> addresses, int place, RemoteHost remote, Hardware hardware, Cancellation cancellation) {
        int count = addresses.size();
        try {
            return towards(addresses.get((place + 1) % count), remote, hardware, cancellation);
        } catch (ProblemException first) {
            if (count < 3) {
                throw first;
            }
            return towards(addresses.get((place + count - 1) % count), remote, hardware, cancellation);
        }
    }

    private static NetworkInterface towards(
            String peer, RemoteHost remote, Hardware hardware, Cancellation cancellation) {
        String name = remote.ask("find the route to " + peer, ROUTE.call(peer), cancellation)
                .strip();
        return hardware.findInterface(name)
                .orElseThrow(() -> ProblemException.failed(remote.name() + " reaches " + peer + " through " + name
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
}
