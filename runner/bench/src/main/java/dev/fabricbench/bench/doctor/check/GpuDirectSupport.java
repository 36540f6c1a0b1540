package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An adapter reaches GPU memory through a peer-memory module or through dma-buf. Without, data is copied through the host. */
final class GpuDirectSupport implements Check {
    /** The files that NCCL and UCX look for. */
    private static final List<String> MODULES = List.of(
            "module/nvidia_peermem/version",
            "kernel/mm/memory_peers/nv_mem/version",
            "kernel/mm/memory_peers/nv_mem_nc/version");

    private static final Pattern BEFORE_DMA_BUF = Pattern.compile("^(?:[1-4]\\.|5\\.(?:\\d|1[01])\\b)");

    /** A warning, since distributions bring dma-buf to older kernels. */
    private static final Finding OFF = Finding.warning(
            "gpudirect-off",
            "The adapters have no way into GPU memory, so data is copied through the host.",
            "Run 'sudo modprobe nvidia_peermem', which needs DOCA-OFED, or install NVIDIA's open kernel driver.");

    @Override
    public String subject() {
        return "GPUDirect";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.withGpus(results.withRdma(cluster))) {
            switch (node.ports().get(0).kind()) {
                case EFA -> onEfa(node).ifPresent(finding -> results.add(node, finding));
                case INFINIBAND, ROCE -> {
                    if (MODULES.stream().noneMatch(node.facts()::has)) {
                        if (node.facts().has("nvidia_module")) {
                            lackOfDmaBuf(node)
                                    .ifPresent(lack -> results.add(
                                            node,
                                            OFF.comparing(
                                                    "nvidia_peermem, or the open driver on Linux 5.12 or newer",
                                                    lack)));
                        } else {
                            results.skip(node, "the kind of NVIDIA's driver cannot be read");
                        }
                    }
                }
                case OMNI_PATH, SOFTWARE -> results.skip(node, "the fabric is not InfiniBand, RoCE or EFA");
            }
        }
    }

    /** Only UCX needs the module there, so its lack is an error only where UCX can use EFA. */
    private static Optional<Finding> onEfa(HostFacts node) {
        Finding missing = Finding.error(
                        "peermem-missing",
                        "efa_nv_peermem is not loaded, so UCX copies data from the GPUs through the host.",
                        "Run 'sudo modprobe efa_nv_peermem'. It needs NVIDIA's open kernel driver.")
                .comparing("/sys/module/efa_nv_peermem/version", "none");
        return Optional.of(node.facts().has("transport/srd") ? missing : missing.asWarning())
                .filter(any -> !node.facts().has("module/efa_nv_peermem/version"));
    }

    private static Optional<String> lackOfDmaBuf(HostFacts node) {
        if (!node.facts().text("nvidia_module").orElse("").contains("Open Kernel Module")) {
            return Optional.of("the proprietary driver");
        }
        return Optional.ofNullable(node.hardware().versions().get("kernel"))
                .filter(BEFORE_DMA_BUF.asPredicate())
                .map(kernel -> "Linux " + kernel);
    }
}
