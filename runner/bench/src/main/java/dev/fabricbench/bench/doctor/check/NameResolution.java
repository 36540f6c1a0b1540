package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.NodeState;
import dev.fabricbench.bench.doctor.facts.Survey;
import dev.fabricbench.bench.report.content.Words;
import dev.fabricbench.bench.results.Finding;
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
    public void examine(Survey survey, Notes notes) {
        List<NodeState> nodes = notes.among(
                notes.withPeers(survey.nodes()),
                node -> !node.reach().resolved().isEmpty(),
                "getent is missing");
        List<NodeState> nameless = survey.nodes().stream()
                .filter(peer -> nodes.size() > 2
                        && nodes.stream().allMatch(node -> node.name().equals(peer.name()) || lacks(node, peer)))
                .toList();
        nameless.forEach(peer -> notes.add(
                peer,
                unknown("The node's name resolves on no other node.")
                        .shownBy(List.of("getent ahostsv4 " + peer.address()))));
        for (NodeState node : nodes) {
            List<String> names = survey.nodes().stream()
                    .filter(peer -> lacks(node, peer) && !nameless.contains(peer))
                    .map(NodeState::address)
                    .toList();
            if (!names.isEmpty()) {
                notes.add(node, unknown("The node cannot resolve " + Words.names(names) + "."));
            }
            survey.nodes()
                    .forEach(peer -> lookUp(node, peer)
                            .filter(address -> leadsElsewhere(address, peer, survey))
                            .ifPresent(address -> notes.add(node, misresolved(peer, address))));
        }
    }

    private static Optional<String> lookUp(NodeState node, NodeState peer) {
        return Optional.ofNullable(node.reach().resolved().get(peer.address()));
    }

    private static boolean lacks(NodeState node, NodeState peer) {
        return lookUp(node, peer).filter(String::isEmpty).isPresent();
    }

    /** An address that no node has may be a second one of the peer's, or be translated on the way. */
    private static boolean leadsElsewhere(String address, NodeState peer, Survey survey) {
        return !owns(peer, address)
                && (address.startsWith("127.") || survey.nodes().stream().anyMatch(node -> owns(node, address)));
    }

    private static Finding unknown(String message) {
        return Finding.error(
                        "host-unknown",
                        message,
                        "Add the name to /etc/hosts or DNS, or give that host a cluster_address that resolves.")
                .comparing("an address", "none");
    }

    private static Finding misresolved(NodeState peer, String address) {
        return Finding.error(
                        "host-misresolved",
                        "The name " + peer.address() + " leads to another machine.",
                        "Correct its line in /etc/hosts, or its record in DNS.")
                .comparing("an address of " + peer.name(), address);
    }

    private static boolean owns(NodeState node, String address) {
        return node.hardware().interfaces().stream()
                .anyMatch(net -> net.address().equals(Optional.of(address)));
    }
}
