package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;

/** Without efa_nv_peermem, UCX silently copies GPU memory through the host. */
final class PeerMemory implements Check {
    @Override
    public String subject() {
        return "efa_nv_peermem";
    }

    /** A launch on GPU memory sees to the module itself. */
    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.among(
                notes.withPorts(facts, RdmaPort.Kind.EFA),
                node -> node.hardware().gpus() > 0,
                GpuCount.NO_GPU)) {
            if (!node.facts().has("module/efa_nv_peermem/version")) {
                notes.add(
                        node,
                        Finding.error(
                                        "peermem-missing",
                                        "efa_nv_peermem is not loaded, so data from the GPUs is copied through the host.",
                                        "Run 'sudo modprobe efa_nv_peermem'. It needs NVIDIA's open kernel driver.")
                                .comparing("/sys/module/efa_nv_peermem/version", "none"));
            }
        }
    }
}
