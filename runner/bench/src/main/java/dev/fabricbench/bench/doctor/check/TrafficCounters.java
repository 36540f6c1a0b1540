package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;

/** Without counters only some RDMA launches can be proven, which is better known before the launches are paid for. */
final class TrafficCounters implements Check {
    private static final Finding MISSING = Finding.warning(
            "counters-missing",
            "The port's traffic cannot be counted, so a launch over RDMA is proven only if its log names the port. Other traffic and link errors on it go unseen.",
            "In a container, install iproute2 and ethtool, or use the host's network or a virtual function of its own. Elsewhere, check the driver's counters under /sys/class/infiniband.");

    @Override
    public String subject() {
        return "traffic counters";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {
        for (HostFacts node : results.withRdma(cluster)) {
            node.ports().stream()
                    .filter(port -> node.files(port).has("uncounted"))
                    .forEach(port -> results.add(node, port.name(), MISSING));
        }
    }
}
