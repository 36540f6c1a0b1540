package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** InfiniBand carries nothing between ports in different partitions. */
final class PartitionKeys implements Check {
    private static final int FULL_MEMBER = 0x8000;

    @Override
    public String subject() {
        return "partition keys";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        List<HostFacts> nodes = notes.among(
                notes.withPorts(facts, RdmaPort.Kind.INFINIBAND),
                node -> keys(node).isPresent(),
                "no active port shows a partition key");
        Finding differs = Finding.error(
                "pkey-differs",
                "The node is in another InfiniBand partition than the others.",
                "On Azure, make all nodes in one scale set with a single placement group, or one availability set."
                        + " Elsewhere, correct the subnet manager's partitions.");
        Outlier.among(notes.withPeers(nodes), PartitionKeys::keys).forEach(oddity -> oddity.note(notes, differs));
    }

    /** Two nodes may still share a partition that is not the first choice of one. */
    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        List<Integer> own = fullKeys(facts.node(error.hosts().get(0)));
        return needs.rdma() && facts.nodes().stream().anyMatch(node -> Collections.disjoint(own, fullKeys(node)));
    }

    /** Of a port's first two keys the larger is the tenant's, as 0x800b is beside 0x7fff on Azure. */
    private static Optional<String> keys(HostFacts node) {
        String keys = node.ports().stream()
                .flatMap(port -> table(node, port).max(Comparator.naturalOrder()).stream())
                .distinct()
                .sorted()
                .map("0x%04x"::formatted)
                .collect(joining(", "));
        return Optional.of(keys).filter(text -> !text.isEmpty());
    }

    private static List<Integer> fullKeys(HostFacts node) {
        return node.ports().stream()
                .flatMap(port -> table(node, port))
                .filter(key -> key > FULL_MEMBER)
                .toList();
    }

    private static Stream<Integer> table(HostFacts node, RdmaPort port) {
        return node.files(port).under("pkeys").entries().values().stream()
                .filter(key -> port.active() && key.matches("0x\\p{XDigit}{4}"))
                .map(Integer::decode)
                .filter(key -> key % FULL_MEMBER != 0);
    }
}
