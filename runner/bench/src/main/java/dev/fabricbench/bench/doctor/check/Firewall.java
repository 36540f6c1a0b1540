package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.NeighbourLink;
import dev.fabricbench.bench.results.Finding;

/** MPI and UCX listen on any port, so nothing may filter TCP between the nodes. */
final class Firewall implements Check {
    @Override
    public String subject() {
        return "firewalls";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.withPeers(facts.nodes())) {
            for (NeighbourLink link : node.reach().links()) {
                if (!link.resolves()) {
                    notes.skip(node, "the next node's name does not resolve");
                } else if (link.isRoutedBySource()) {
                    notes.skip(node, "a rail is reached only from its own address");
                } else if (!link.wasKnockedAt()) {
                    notes.skip(node, "bash is missing");
                }
            }
        }
        BrokenLink.in(facts, Firewall::isFiltered).forEach(broken -> broken.note(notes, blocked(broken.link())));
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return BrokenLink.in(facts, Firewall::isFiltered).stream()
                .filter(broken -> error.hosts().contains(broken.suspect().name())
                        && broken.link().blocksRanks())
                .anyMatch(broken ->
                        (needs.mpi() && broken.link().byName()) || (needs.anyPort() && broken.carries(needs.paths())));
    }

    /** A fabric on which nothing at all answers is another check's business. */
    private static boolean isFiltered(NeighbourLink link) {
        return !link.blockedPorts().isEmpty() && (link.byName() || link.isAlive());
    }

    private static Finding blocked(NeighbourLink link) {
        return Finding.error(
                        "firewall-blocks",
                        "TCP between nodes is blocked.",
                        "Allow all traffic between the nodes, in the firewall of both ends (firewalld, ufw, nft) and in the security group.")
                .comparing(
                        "every port to be open",
                        "no way to port "
                                + link.blockedPorts().stream()
                                        .map(String::valueOf)
                                        .collect(joining(" or ")));
    }
}
