package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.NeighbourLink;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.results.Finding;
import java.util.List;

/** A route can send what is addressed to the fabric over another network. */
final class FabricRoutes implements Check {
    @Override
    public String subject() {
        return "routes";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.among(
                notes.withPeers(facts.nodes()),
                node -> !node.reach().fabricLinks().isEmpty(),
                FabricReachability.NO_LINK)) {
            // Rails that share a network all have the route of the first, which is as it should be.
            List<String> fabric =
                    node.fabricInterfaces().stream().map(NetworkInterface::name).toList();
            for (NeighbourLink link : node.reach().fabricLinks()) {
                link.route()
                        .filter(route -> !fabric.contains(route))
                        .ifPresent(route -> notes.add(
                                node,
                                link.device(),
                                Finding.warning(
                                                "route-odd",
                                                "The route to " + link.peer() + "'s fabric address leaves the fabric.",
                                                "Look at 'ip route get " + link.address()
                                                        + "', and remove the route that wins.")
                                        .comparing(link.device(), route)));
            }
        }
    }
}
