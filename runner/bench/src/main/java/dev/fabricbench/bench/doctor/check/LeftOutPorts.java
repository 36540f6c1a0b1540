package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.LeftOutPort;
import dev.fabricbench.bench.results.Finding;

/** Says which ports were not taken for rails, so that a wrong guess does not pass unseen. */
final class LeftOutPorts implements Check {

    @Override
    public String subject() {
        return "the choice of rails";
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node :
                results.among(cluster.nodes(), node -> !node.hardware().ports().isEmpty(), CheckResults.NO_RDMA)) {
            for (LeftOutPort left : node.hardware().fabric().leftOut()) {
                results.add(
                        node,
                        left.port().name(),
                        new Finding(
                                "ports-left-out",
                                Finding.Severity.INFO,
                                "Left out of the fabric: " + left.reason().text() + ".",
                                "If that is wrong, name all rails in fabric_devices."));
            }
        }
    }
}
