package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.LibrarySettings;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What makes a step's paths less than they seem. */
record PathWarnings(StepRequest request, List<NetworkPath> paths, List<ProbedHost> probedHosts) {

    List<Finding> all() {
        return Stream.of(rdmaLeftOut(), clampedBuffers())
                .filter(warning -> !warning.hosts().isEmpty())
                .toList();
    }

    /** The default is every path that all hosts offer, so one node without its adapter would drop RDMA unseen. */
    private Finding rdmaLeftOut() {
        Predicate<ProbedHost> hasRdma = host -> !host.hardware().fabricPorts().isEmpty();
        boolean leftOut = request.paths().isEmpty()
                && request.tool().runsOver(Transport.Kind.RDMA)
                && paths.stream().noneMatch(path -> path.transport() == Transport.Kind.RDMA);
        boolean expected = probedHosts.stream()
                .anyMatch(hasRdma.or(host -> host.remote().settings().onCloud()));
        return Finding.warning(
                        "rdma-left-out",
                        "RDMA was not measured, because these hosts have no RDMA device.",
                        "Check the node's size and its driver with doctor. Name rdma in paths to make this an error.")
                .onHosts(names(host -> leftOut && expected && !hasRdma.test(host)));
    }

    private Finding clampedBuffers() {
        boolean tuned = paths.stream().anyMatch(path -> path.definition().base() == PathDefinition.Base.TCP_TUNED);
        return Finding.warning(
                        "tcp-buffers-clamped",
                        "The kernel allows smaller socket buffers than tcp-tuned asks for.",
                        "Set the sysctls net.core.rmem_max and net.core.wmem_max to 134217728.")
                .onHosts(names(host -> tuned && host.hardware().socketBufferLimit() < LibrarySettings.TUNED_BUFFER));
    }

    private List<String> names(Predicate<ProbedHost> affected) {
        return probedHosts.stream().filter(affected).map(ProbedHost::name).toList();
    }
}
