package dev.fabricbench.bench.proof;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.OptionalLong;

/**
 * What one launch of a round has put on its path, by its own account.
 *
 * @param ceiling the most bytes that the tool can have sent, warm-up included, if that is known
 */
public record LaunchLoad(NetworkPath path, List<ProbedHost> hosts, Payload payload, OptionalLong ceiling) {
    boolean uses(Evidence.Traffic traffic) {
        return traffic.kind() == path.transport()
                && path.devices(traffic.host()).stream()
                        .anyMatch(device -> device.name().equals(traffic.device()));
    }

    /** Whether the device shares a link with one of the path's, as an RDMA port and its IP interface do. */
    boolean sharesLinkWith(ProbedHost host, Evidence.Traffic traffic) {
        return uses(traffic)
                || host.hardware().ports().stream()
                        .anyMatch(port -> path.transport() == Transport.Kind.RDMA
                                ? port.interfaces().contains(traffic.device())
                                        && path.ports(host.name()).contains(port)
                                : port.name().equals(traffic.device())
                                        && path.devices(host.name()).stream()
                                                .anyMatch(
                                                        net -> port.interfaces().contains(net.name())));
    }

    long leastSent(String host) {
        return payload instanceof Payload.AtLeast bound ? bound.bySender().getOrDefault(host, 0L) : 0;
    }

    /** Only of a pair is it known who received what. */
    long leastReceived(String host) {
        return hosts.size() == 2
                ? leastSent(hosts.get(hosts.get(0).name().equals(host) ? 1 : 0).name())
                : 0;
    }

    /** The ceiling in multiples of the payload; infinite unless both are known for each direction. */
    double mostTimesPayload() {
        String first = hosts.get(0).name();
        long least = leastSent(first) + leastReceived(first);
        return hosts.size() == 2 && ceiling.isPresent() && least > 0
                ? Math.max(1, (double) ceiling.getAsLong() / least)
                : Double.POSITIVE_INFINITY;
    }
}
