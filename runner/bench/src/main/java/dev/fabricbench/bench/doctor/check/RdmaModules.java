package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** An adapter needs its driver, programs need ib_uverbs to reach it, and IP over InfiniBand needs ib_ipoib. */
final class RdmaModules implements Check {
    private static final String INFINIBAND_ADAPTER = "0x15b3/.*/0x0207..";
    private static final String EFA_ADAPTER = "0x1d0f/0xefa./.*";

    @Override
    public String subject() {
        return "RDMA modules";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        Predicate<HostFacts> hasAdapter =
                node -> !node.ports().isEmpty() || node.onPciBus(INFINIBAND_ADAPTER + "|" + EFA_ADAPTER) > 0;
        for (HostFacts node : notes.among(facts.nodes(), hasAdapter, CheckResults.NO_RDMA)) {
            // A module that is built into the kernel shows only by what it provides.
            Map<String, Boolean> lacking = new TreeMap<>(Map.of(
                    "mlx5_ib",
                            node.onPciBus(INFINIBAND_ADAPTER) > 0
                                    && node.hardware().ports().isEmpty(),
                    "efa",
                            node.onPciBus(EFA_ADAPTER) > 0
                                    && node.ports(RdmaPort.Kind.EFA).isEmpty(),
                    "ib_uverbs", isLoaded(node, "ib_core") && !node.facts().has("class/infiniband_verbs")));
            lacking.forEach((module, lacks) -> {
                if (lacks && !isLoaded(node, module)) {
                    notes.add(
                            node,
                            load(
                                    module,
                                    Finding.error(
                                            "rdma-module-missing",
                                            "RDMA needs the module " + module + ".",
                                            fix(module))));
                }
            });
            if (!node.ports(RdmaPort.Kind.INFINIBAND).isEmpty()
                    && node.fabricInterfaces().isEmpty()
                    && !isLoaded(node, "ib_ipoib")) {
                notes.add(
                        node,
                        load(
                                "ib_ipoib",
                                Finding.warning(
                                        "rdma-module-missing",
                                        "The path fabric-tcp needs the module ib_ipoib.",
                                        fix("ib_ipoib"))));
            }
        }
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return needs.rdma();
    }

    private static boolean isLoaded(HostFacts node, String module) {
        return node.facts().has("module/" + module);
    }

    private static Finding load(String module, Finding finding) {
        return finding.comparing("/sys/module/" + module, "none");
    }

    private static String fix(String module) {
        return "Run 'sudo modprobe " + module + "', and name it in /etc/modules-load.d.";
    }
}
