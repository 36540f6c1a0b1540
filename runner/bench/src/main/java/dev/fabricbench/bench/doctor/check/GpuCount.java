package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.InstanceSize;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;

/** A GPU can fall off the bus, or be left without a driver. */
final class GpuCount implements Check {
    static final String NO_GPU = "there is no GPU";

    private static final String NVIDIA_GPU = "0x10de/.*/0x03.*";

    @Override
    public String subject() {
        return "the GPU count";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : facts.nodes()) {
            long working = node.hardware().gpus();
            long expected =
                    Math.max(node.size().map(InstanceSize::gpus).orElse(0), facts.most(node, GpuCount::present));
            if (expected == 0) {
                notes.skip(node, NO_GPU);
            } else if (working < expected) {
                String fix = present(node) < expected
                        ? "Look for Xid errors in dmesg and reboot. If the GPU stays away, replace the node."
                        : "Install or load NVIDIA's driver, and check it with nvidia-smi.";
                notes.add(
                        node,
                        Finding.error("gpu-missing", "A GPU is missing or has no driver.", fix)
                                .comparing(
                                        Words.count(expected, "GPU"),
                                        working + " with a driver, of " + present(node) + " on the bus"));
            }
        }
    }

    private static long present(HostFacts node) {
        return Math.max(node.hardware().gpus(), node.onPciBus(NVIDIA_GPU));
    }
}
