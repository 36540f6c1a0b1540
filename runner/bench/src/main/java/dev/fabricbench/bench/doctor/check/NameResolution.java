package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.util.List;
import java.util.Optional;

/** Every node's name must lead to that node from every other. */
final class NameResolution implements Check {
    @Override
    public String subject() {
        return "name resolution";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        List<HostFacts> nodes = notes.among(
                notes.withPeers(facts.nodes()),
                node -> !node.reach().answers().under("resolved").entries().isEmpty(),
                "getent is missing");
        List<HostFacts> nameless = facts.nodes().stream()
                .filter(peer -> nodes.size() > 2
                        && nodes.stream().allMatch(node -> node.name().equals(peer.name()) || lacks(node, peer)))
                .toList();
        nameless.forEach(peer -> notes.add(
                peer,
                unknown("The node's name resolves on no other node.")
                        .shownBy(List.of("getent ahostsv4 " + peer.address()))));
        for (HostFacts node : nodes) {
            List<String> names = facts.nodes().stream()
                    .filter(peer -> lacks(node, peer) && !nameless.contains(peer))
                    .map(HostFacts::address)
                    .toList();
            if (!names.isEmpty()) {
                notes.add(node, unknown("The node cannot resolve " + Words.names(names) + "."));
            }
            facts.nodes()
                    .forEach(peer -> lookUp(node, peer)
                            .filter(address -> leadsElsewhere(address, peer, facts))
                            .ifPresent(address -> notes.add(node, misresolved(peer, address))));
        }
    }

    private static Optional<String> lookUp(HostFacts node, HostFacts peer) {
        return node.reach().resolved(peer.address());
    }

    private static boolean lacks(HostFacts node, HostFacts peer) {
        return lookUp(node, peer).filter(String::isEmpty).isPresent();
    }

    /** An address that no node has may be a second one of the peer's, or be translated on the way. */
    private static boolean leadsElsewhere(String address, HostFacts peer, ClusterFacts facts) {
        return !owns(peer, address)
                && (address.startsWith("127.") || facts.nodes().stream().anyMatch(node -> owns(node, address)));
    }

    private static Finding unknown(String message) {
        return Finding.error(
                        "host-unknown",
                        message,
                        "Add the name to /etc/hosts or DNS, or give that host a cluster_address that resolves.")
                .comparing("an address", "none");
    }

    private static Finding misresolved(HostFacts peer, String address) {
        return Finding.error(
                        "host-misresolved",
                        "The name " + peer.address() + " leads to another machine.",
                        "Correct its line in /etc/hosts, or its record in DNS.")
                .comparing("an address of " + peer.name(), address);
    }

    private static boolean owns(HostFacts node, String address) {
        return node.hardware().interfaces().stream()
                .anyMatch(net -> net.address().equals(Optional.of(address)));
    }
}
