package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;

/** MPI and NCCL reach EFA through libfabric. */
final class EfaProvider implements Check {
    @Override
    public String subject() {
        return "libfabric's EFA provider";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.among(
                notes.withPorts(facts, RdmaPort.Kind.EFA),
                node -> node.facts().has("efa_providers"),
                "fi_info is missing")) {
            if (node.facts().number("efa_providers").orElse(0L) == 0) {
                notes.add(
                        node,
                        Finding.error(
                                        "provider-missing",
                                        "libfabric does not offer the node's EFA device.",
                                        "Run the EFA installer, and put /opt/amazon/efa before any other libfabric.")
                                .comparing("'provider: efa' from fi_info -p efa -t FI_EP_RDM", "none"));
            }
        }
    }
}
