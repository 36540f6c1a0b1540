package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one check has found, and where it could not look. */
public final class CheckResults {
    static final String NO_RDMA = "there is no RDMA device";

    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, List<String>> skippedHosts = new LinkedHashMap<>();

    /** Findings that differ in host or device alone are grouped later. */
    void add(HostFacts node, Finding finding) {
        findings.add(finding.onHosts(List.of(node.name())));
    }

    void add(HostFacts node, String device, Finding finding) {
        add(node, finding.onDevices(List.of(device)));
    }

    /** The reason is a clause: "dmesg cannot be read". */
    void skip(HostFacts node, String reason) {
        List<String> hosts = skippedHosts.computeIfAbsent(reason, first -> new ArrayList<>());
        if (!hosts.contains(node.name())) {
            hosts.add(node.name());
        }
    }

    /** The nodes that can be checked. The others are skipped, for the reason given. */
    List<HostFacts> among(List<HostFacts> nodes, Predicate<HostFacts> able, String reason) {
        nodes.stream().filter(able.negate()).forEach(node -> skip(node, reason));
        return nodes.stream().filter(able).toList();
    }

    List<HostFacts> withRdma(ClusterFacts facts) {
        return among(facts.nodes(), node -> !node.ports().isEmpty(), NO_RDMA);
    }

    List<HostFacts> withGpus(List<HostFacts> nodes) {
        return among(nodes, node -> node.hardware().gpus() > 0, GpuCount.NO_GPU);
    }

    List<HostFacts> withPorts(ClusterFacts facts, RdmaPort.Kind kind) {
        return among(withRdma(facts), node -> !node.ports(kind).isEmpty(), "the fabric is not " + kind.linkLayer());
    }

    /** The nodes, unless one is alone. */
    List<HostFacts> withPeers(List<HostFacts> nodes) {
        return among(nodes, node -> nodes.size() > 1, "there is no other node");
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** The hosts on which the check did not run, by reason. */
    public Map<String, List<String>> skipped() {
        return Collections.unmodifiableMap(skippedHosts);
    }
}
