package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** UCX should have the transports that UCX_TLS names, and one for the node's fabric. */
final class UcxTransports implements Check {
    private static final String OF_RDMA = "(rc|ud|dc)_.*|srd";
    private static final Pattern WITHIN_A_NODE =
            Pattern.compile("self|sm|shm|mm|posix|sysv|cma|knem|xpmem|cuda.*|gdr_copy|rocm.*|ze.*");

    /** The transports that UCX's short names stand for. */
    private static final Map<String, String> ALIASES = Map.of(
            "ib", OF_RDMA,
            "rc", "rc_.*",
            "ud", "ud_.*",
            "dc", "dc_.*",
            "rc_v", "rc_verbs",
            "ud_v", "ud_verbs",
            "rc_x", "rc_mlx5",
            "ud_x", "ud_mlx5",
            "dc_x", "dc_mlx5",
            "ugni", "ugni_.*");

    @Override
    public String subject() {
        return "UCX transports";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node :
                notes.among(facts.nodes(), node -> !transports(node).isEmpty(), "ucx_info is missing")) {
            node.ucxSettings().forEach(settings -> examine(node, settings.get("UCX_TLS"), notes));
            if (node.ports().stream().anyMatch(RdmaPort::active) && !has(node, "ib")) {
                notes.add(
                        node,
                        Finding.warning(
                                        "ucx-transport-missing",
                                        "UCX has no transport for the node's RDMA device, and would use TCP.",
                                        "Install a UCX that was built with verbs, and rdma-core. EFA needs UCX 1.19 or newer.")
                                .comparing("rc, dc, ud or srd", String.join(", ", transports(node))));
            }
        }
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return true;
    }

    private static void examine(HostFacts node, @Nullable String setting, CheckResults notes) {
        List<String> named = UcxDevices.listed(setting).stream()
                .map(name -> name.replaceAll("^\\\\|:aux$", ""))
                .filter(name -> !WITHIN_A_NODE.matcher(name).matches())
                .toList();
        List<String> absent = named.stream().filter(name -> !has(node, name)).toList();
        if (!absent.isEmpty()) {
            String message = "UCX_TLS names " + String.join(", ", absent) + ", which UCX does not have on this node.";
            String fix = "Correct or unset it. If the transport should be there, check the RDMA device and its driver.";
            Finding finding = absent.size() == named.size()
                    ? Finding.error("ucx-transport-missing", message, fix)
                    : Finding.warning("ucx-transport-missing", message, fix);
            notes.add(
                    node, finding.comparing("some of " + String.join(", ", transports(node)), String.valueOf(setting)));
        }
    }

    private static boolean has(HostFacts node, String name) {
        return transports(node).stream()
                .anyMatch(transport -> transport.matches(ALIASES.getOrDefault(name, Pattern.quote(name))));
    }

    private static List<String> transports(HostFacts node) {
        return List.copyOf(node.facts().under("transport").entries().keySet());
    }
}
