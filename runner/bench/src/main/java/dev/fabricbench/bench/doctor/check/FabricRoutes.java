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
            List<String> fabric =
                    node.fabricInterfaces().stream().map(NetworkInterface::name).toList();
            for (NeighbourLink link : node.reach().fabricLinks()) {
                link.route()
                        .filter(route -> !route.equals(link.device()))
                        .ifPresent(route -> notes.add(
                                node,
                                link.device(),
                                (fabric.contains(route) ? otherRail() : offTheFabric(link))
                                        .comparing(link.device(), route)));
            }
        }
    }

    private static Finding offTheFabric(NeighbourLink link) {
        return Finding.warning(
                "route-odd",
                "The route to " + link.peer() + "'s fabric address leaves the fabric.",
                "Look at 'ip route get " + link.address() + "', and remove the route that wins.");
    }

    private static Finding otherRail() {
        return Finding.warning(
                "route-odd",
                "TCP from this rail's address leaves by another rail, so fabric-tcp cannot measure it.",
                "Give each rail a subnet of its own, or a rule by source address with its own table, arp_ignore=1 and arp_announce=2.");
    }
}
