package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.results.Finding;
import java.util.List;

/** The path fabric-tcp needs an address of its own on each node. RDMA over InfiniBand needs none. */
final class FabricAddresses implements Check {
    static final String NO_INTERFACE = "the fabric has no IP interface";

    @Override
    public String subject() {
        return "fabric addresses";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        boolean othersHaveOne =
                facts.nodes().stream().anyMatch(node -> !addresses(node).isEmpty());
        for (HostFacts node : notes.among(
                facts.nodes(), node -> othersHaveOne || !node.fabricInterfaces().isEmpty(), NO_INTERFACE)) {
            if (addresses(node).isEmpty() && node.hardware().fabric().uncabled().isEmpty()) {
                notes.add(
                        node,
                        missing(othersHaveOne)
                                .onDevices(node.fabricInterfaces().stream()
                                        .map(NetworkInterface::name)
                                        .toList())
                                .comparing(
                                        "an IPv4 address",
                                        node.fabricInterfaces().isEmpty() ? "no interface" : "none"));
            }
            for (NetworkInterface net : node.fabricInterfaces()) {
                net.address()
                        .filter(address -> facts.nodes().stream()
                                        .filter(other -> addresses(other).contains(address))
                                        .count()
                                > 1)
                        .ifPresent(address -> notes.add(
                                node,
                                net.name(),
                                Finding.error(
                                                "fabric-address-duplicate",
                                                "Several nodes have the same address on the fabric.",
                                                "Give each node an address of its own.")
                                        .comparing("one node with " + address, "several")));
            }
        }
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return needs.deviceOf(error);
    }

    private static Finding missing(boolean othersHaveOne) {
        String message = "The fabric has no IP address on this node, so fabric-tcp cannot be measured.";
        String fix =
                "Give its interface one with 'ip address add' and bring it up. On Azure, the playbook 'setup' does.";
        return othersHaveOne
                ? Finding.error("fabric-address-missing", message, fix)
                : Finding.warning("fabric-address-missing", message, fix);
    }

    private static List<String> addresses(HostFacts node) {
        return node.fabricInterfaces().stream()
                .flatMap(net -> net.address().stream())
                .toList();
    }
}
