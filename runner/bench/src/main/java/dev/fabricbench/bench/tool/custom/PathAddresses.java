package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.Placement;
import java.util.Map;

/** The addresses by which the hosts of a launch find each other on its path. */
final class PathAddresses {
    private PathAddresses() {}

    /** The placeholders that are the same on all hosts. */
    static Map<String, String> ofLaunch(Placement placement) {
        return Map.of(
                "nodes", Integer.toString(placement.hosts().size()),
                "ranks_per_node", Integer.toString(placement.ranksPerNode()),
                "ranks", Integer.toString(placement.ranks()),
                "first_address", address(placement.path(), placement.first()));
    }

    static String address(NetworkPath path, BenchmarkHost host) {
        return addressedBy(path, host).address().orElse(host.probed().address());
    }

    /** An RDMA port without an address, as on EFA, has its connections set up over the control network. */
    static NetworkInterface addressedBy(NetworkPath path, BenchmarkHost host) {
        if (path.devices(host.name()).get(0) instanceof NetworkInterface own) {
            return own;
        }
        return path.ports(host.name()).stream()
                .flatMap(port -> host.probed().hardware().interfaces().stream().filter(net -> net.runsOn(port)))
                .filter(net -> net.address().isPresent())
                .findFirst()
                .orElse(host.probed().control());
    }
}
