package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.results.Finding;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The driver logs a GPU's faults by number. Those that a program causes, such as 13, 31 and 43, say nothing of the GPU. */
final class XidErrors implements Check {

    /** After these, NVIDIA's catalogue wants the GPU reset or the node restarted. */
    private static final Map<Integer, String> FAULTS = Map.of(
            48,
            "the GPU's memory has had a double-bit error",
            62,
            "a controller of the GPU has halted",
            64,
            "the GPU has failed to remap bad memory",
            79,
            "the GPU has fallen off the bus",
            95,
            "the GPU has had a memory error that it could not contain",
            119,
            "the GPU's firmware has stopped answering",
            120,
            "the GPU's firmware has failed",
            140,
            "the GPU has had a memory error that it could not recover from",
            143,
            "the GPU has failed to start");

    private static final Set<Integer> SOMETIMES_FAULTS =
            Set.of(46, 54, 74, 92, 94, 109, 110, 136, 144, 145, 146, 147, 148, 149, 150, 155, 156, 158);

    @Override
    public String subject() {
        return "Xid errors";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.among(
                results.withGpus(cluster.nodes()), node -> node.facts().has("kernel_log"), Deregistrations.NO_LOG)) {
            ProbeOutput xids = node.facts().under("xid");
            for (String gpu : xids.names()) {
                for (int xid : xids.under(gpu).numbers()) {
                    finding(xid)
                            .ifPresent(finding -> results.add(
                                    node,
                                    gpu,
                                    finding.comparing("no Xid", "Xid " + xid)
                                            .shownBy(xids.text(gpu + "/" + xid).stream()
                                                    .toList())));
                }
            }
        }
    }

    private static Optional<Finding> finding(int xid) {
        if (FAULTS.containsKey(xid)) {
            return Optional.of(
                    Finding.error(
                            "gpu-hardware-error",
                            "Since the boot, " + FAULTS.get(xid) + ".",
                            "Reboot the node. If the error comes again, replace it, and attach the output of nvidia-bug-report.sh."));
        }
        return Optional.of(
                        Finding.warning(
                                "gpu-hardware-error",
                                "Since the boot, the GPU has logged an error of its memory, its power or NVLink, or has hung.",
                                "Look the number up in NVIDIA's Xid catalogue. If it comes again after a reboot, replace the node."))
                .filter(any -> SOMETIMES_FAULTS.contains(xid));
    }
}
