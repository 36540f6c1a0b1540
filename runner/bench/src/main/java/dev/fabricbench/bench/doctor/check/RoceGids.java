package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.Gid;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A RoCE port is addressed by a GID, which it gets from an IP address of its interface. */
final class RoceGids implements Check {

    @Override
    public String subject() {
        return "RoCE GIDs";
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        List<HostFacts> nodes = results.among(
                results.withPorts(cluster, RdmaPort.Kind.ROCE),
                node -> !ports(node).isEmpty(),
                "no active port shows its GIDs");
        for (HostFacts node : nodes) {
            ports(node)
                    .forEach(
                            port -> unusable(node, port).ifPresent(finding -> results.add(node, port.name(), finding)));
        }
        List<Integer> indexes = nodes.stream()
                .flatMap(node -> ports(node).stream())
                .flatMap(port -> port.preferredGid().stream())
                .map(Gid::index)
                .toList();
        Optional<Integer> usual = indexes.stream()
                .distinct()
                .max(Comparator.comparingInt(index -> Collections.frequency(indexes, index)));
        for (HostFacts node :
                nodes.stream().filter(node -> chosen(node).isEmpty()).toList()) {
            for (RdmaPort port : ports(node)) {
                port.preferredGid()
                        .filter(gid -> !usual.equals(Optional.of(gid.index())))
                        .ifPresent(gid -> results.add(
                                node,
                                port.name(),
                                Finding.warning(
                                                "roce-gid-differs",
                                                "The port's GID has another index than on most ports, so a job that sets one index for all will fail.",
                                                "Leave the index to the libraries, or reboot the node to have its table filled afresh.")
                                        .comparing("index " + usual.orElseThrow(), "index " + gid.index())));
            }
        }
    }

    private static Optional<Finding> unusable(HostFacts node, RdmaPort port) {
        Optional<Integer> chosen = chosen(node);
        if (chosen.isEmpty()) {
            return Optional.of(Finding.error(
                                    "roce-gid-missing",
                                    "The port has no routable RoCE v2 GID.",
                                    "Give its interface an IP address. On a network without routers, roce_gid_index can choose a link-local GID.")
                            .comparing("a v2 GID of an IP address", "none"))
                    .filter(any -> port.preferredGid().isEmpty());
        }
        Optional<Gid> entry =
                port.gids().stream().filter(gid -> gid.index() == chosen.get()).findFirst();
        if (entry.filter(gid -> gid.routable() || port.preferredGid().isEmpty()).isPresent()) {
            return Optional.empty();
        }
        String setting =
                node.settings().fabric().roceGidIndex().isPresent() ? "roce_gid_index" : "The site's NCCL_IB_GID_INDEX";
        Finding wrong = Finding.error(
                        "roce-gid-differs",
                        setting + " is " + chosen.get() + ", which is not a routable RoCE v2 GID of the port.",
                        "Correct or unset it, or reboot the node to have its table filled afresh.")
                .comparing(
                        port.preferredGid().map(gid -> "index " + gid.index()).orElse("a v2 GID of an IP address"),
                        entry.map(gid -> gid.version2() ? "a link-local GID" : "a v1 GID")
                                .orElse("an empty entry"));
        // Within one Ethernet segment, any GID that exists will do.
        return Optional.of(entry.isEmpty() ? wrong : wrong.asWarning());
    }

    private static Optional<Integer> chosen(HostFacts node) {
        return node.settings()
                .fabric()
                .roceGidIndex()
                .or(() ->
                        node.hardware().files().number("nccl/NCCL_IB_GID_INDEX").map(Long::intValue));
    }

    private static List<RdmaPort> ports(HostFacts node) {
        return node.ports(RdmaPort.Kind.ROCE).stream()
                .filter(port -> port.active() && !port.gids().isEmpty())
                .toList();
    }
}
