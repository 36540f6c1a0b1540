package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.NeighbourLink;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Optional;

/** Where MTUs disagree, small messages pass and large ones hang. */
final class FabricMtu implements Check {
    @Override
    public String subject() {
        return "the fabric's MTU";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        List<HostFacts> nodes = notes.withPeers(
                notes.among(facts.nodes(), node -> !node.fabricInterfaces().isEmpty(), FabricAddresses.NO_INTERFACE));
        List<Outlier> oddities = Outlier.among(nodes, FabricMtu::mtus);
        Finding differs = Finding.error(
                "mtu-differs",
                "The fabric's MTU differs from the other nodes'.",
                "Set the same on all with 'ip link set DEVICE mtu N'. For IPoIB, also compare the modes.");
        oddities.forEach(oddity -> oddity.note(notes, differs));
        if (oddities.isEmpty()) {
            nodes.forEach(node -> node.reach().fabricLinks().forEach(link -> examine(node, link, notes)));
        }
    }

    private static void examine(HostFacts node, NeighbourLink link, CheckResults notes) {
        Optional<Boolean> carried = link.carriesFullPackets();
        if (carried.isEmpty()) {
            notes.skip(node, "no ping was answered, so full packets were not tried");
        } else if (!carried.get()) {
            int mtu = node.hardware().findInterface(link.device()).orElseThrow().mtu();
            notes.add(
                    node,
                    link.device(),
                    Finding.error(
                                    "mtu-not-carried",
                                    "Small packets reach " + link.peer() + ", and full ones do not.",
                                    "Raise the MTU of the switches between them, or lower the nodes'.")
                            .comparing("an answer to a packet of " + mtu + " bytes", "none"));
        }
    }

    private static Optional<String> mtus(HostFacts node) {
        return Optional.of(node.fabricInterfaces().stream()
                .map(NetworkInterface::mtu)
                .distinct()
                .sorted()
                .map(String::valueOf)
                .collect(joining(" and ")));
    }
}
