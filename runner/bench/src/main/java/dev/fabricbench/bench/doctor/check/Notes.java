package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.NodeState;
import dev.fabricbench.bench.doctor.facts.Survey;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one check has found, and where it could not look. */
public final class Notes {
    static final String NO_RDMA = "there is no RDMA device";

    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, List<String>> skippedHosts = new LinkedHashMap<>();

    /** Findings that differ in host or device alone are grouped later. */
    void add(NodeState node, Finding finding) {
        findings.add(finding.onHosts(List.of(node.name())));
    }

    void add(NodeState node, String device, Finding finding) {
        add(node, finding.onDevices(List.of(device)));
    }

    /** The reason is a clause: "dmesg cannot be read". */
    void skip(NodeState node, String reason) {
        List<String> hosts = skippedHosts.computeIfAbsent(reason, first -> new ArrayList<>());
        if (!hosts.contains(node.name())) {
            hosts.add(node.name());
        }
    }

    /** The nodes that can be checked. The others are skipped, for the reason given. */
    List<NodeState> among(List<NodeState> nodes, Predicate<NodeState> able, String reason) {
        nodes.stream().filter(able.negate()).forEach(node -> skip(node, reason));
        return nodes.stream().filter(able).toList();
    }

    List<NodeState> withRdma(Survey survey) {
        return among(survey.nodes(), node -> !node.ports().isEmpty(), NO_RDMA);
    }

    List<NodeState> withPorts(Survey survey, RdmaPort.Kind kind) {
        return among(
                withRdma(survey), node -> !node.ports(kind).isEmpty(), "the fabric is not " + LinkLayer.name(kind));
    }

    /** The nodes, unless one is alone. */
    List<NodeState> withPeers(List<NodeState> nodes) {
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
