package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Finding;

/** NCCL and MPI pass messages within a node through /dev/shm, of which a container gets 64 MiB unless it asks. */
final class SharedMemory implements Check {
    /** As NCCL's guide advises. */
    private static final long FOR_NCCL = 1L << 30;

    /** Anything above a container's default. */
    private static final long FOR_MPI = 128L << 20;

    @Override
    public String subject() {
        return "the size of /dev/shm";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.among(
                cluster.nodes(), node -> node.facts().number("shm_kib").isPresent(), "it cannot be read")) {
            long wanted = node.hardware().gpus() > 0 ? FOR_NCCL : FOR_MPI;
            long size = node.facts().number("shm_kib").orElseThrow() << 10;
            long free =
                    node.facts().number("shm_free_kib").map(kib -> kib << 10).orElse(size);
            // A tmpfs without a limit has the size 0.
            if (size > 0 && (size < wanted || free < FOR_MPI)) {
                results.add(
                        node,
                        Finding.warning(
                                        "shm-too-small",
                                        "/dev/shm may be too small for the ranks of one node.",
                                        "Start a container with --shm-size=1g, or give a pod an emptyDir in memory there. If it is full, see whose files fill it.")
                                .comparing(
                                        ByteSizes.exact(wanted),
                                        size < wanted
                                                ? ByteSizes.exact(size)
                                                : "less than " + ByteSizes.exact(FOR_MPI) + " free"));
            }
        }
    }
}
