package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** UCX_NET_DEVICES is often copied from a guide for another image, whose devices have other names. */
final class UcxDevices implements Check {
    @Override
    public String subject() {
        return "UCX_NET_DEVICES";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : facts.nodes()) {
            List<String> present = Stream.concat(
                            node.hardware().ports().stream()
                                    .filter(RdmaPort::active)
                                    .map(RdmaPort::withNumber),
                            node.hardware().interfaces().stream().map(NetworkInterface::name))
                    .toList();
            for (Map<String, String> settings : node.ucxSettings()) {
                List<String> named = listed(settings.get("UCX_NET_DEVICES"));
                List<String> absent = named.stream()
                        .filter(name -> !present.contains(name) && !name.equals("lo"))
                        .filter(name -> !present.contains(name + ":1") || name.contains(":"))
                        .toList();
                if (!absent.isEmpty()) {
                    notes.add(
                            node,
                            missing(absent, absent.size() == named.size())
                                    .comparing("some of " + String.join(", ", present), String.join(",", named)));
                }
            }
        }
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return true;
    }

    /** What one of UCX's lists asks for by name: nothing if it takes all, or all but some. */
    static List<String> listed(@Nullable String list) {
        return list == null || list.isBlank() || list.equals("all") || list.startsWith("^")
                ? List.of()
                : Stream.of(list.split(",")).map(String::strip).toList();
    }

    private static Finding missing(List<String> absent, boolean noneIsLeft) {
        String message =
                "UCX_NET_DEVICES names " + String.join(", ", absent) + ", which the node does not have active.";
        String fix = "Correct it where it is set: the task's or the path's environment, a shell profile, or ucx.conf.";
        return noneIsLeft
                ? Finding.error("ucx-device-missing", message, fix)
                : Finding.warning("ucx-device-missing", message, fix);
    }
}
