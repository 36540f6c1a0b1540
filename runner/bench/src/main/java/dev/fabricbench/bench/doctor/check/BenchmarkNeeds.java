package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Transport;
import java.util.List;

/**
 * What a benchmark relies on.
 *
 * @param mpi whether its ranks talk to a launcher over the network that carries their names
 * @param anyPort whether its library listens on ports of the kernel's choosing
 */
public record BenchmarkNeeds(List<NetworkPath> paths, boolean mpi, boolean anyPort) {
    public boolean rdma() {
        return paths.stream().anyMatch(path -> path.transport() == Transport.Kind.RDMA);
    }

    /** Whether a path runs on a device that the finding names. */
    boolean deviceOf(Finding finding) {
        return paths.stream()
                .flatMap(path -> path.deviceNames(finding.hosts()).stream())
                .anyMatch(finding.devices()::contains);
    }
}
