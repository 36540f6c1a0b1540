package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.LibrarySettings;
import dev.fabricbench.bench.fabric.Member;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What makes a step's paths less than they seem. */
record PathWarnings(Request request, List<NetworkPath> paths, List<Member> members) {
    private static final Set<String> CLOUDS = Set.of("azure", "aws");

    List<Finding> all() {
        return Stream.of(rdmaLeftOut(), clampedBuffers())
                .filter(warning -> !warning.hosts().isEmpty())
                .toList();
    }

    /** The default is every path that all hosts offer, so one node without its adapter would drop RDMA unseen. */
    private Finding rdmaLeftOut() {
        Predicate<Member> hasRdma = member -> !member.hardware().fabricPorts().isEmpty();
        boolean leftOut = request.paths().isEmpty()
                && request.tool().runsOver(Transport.Kind.RDMA)
                && paths.stream().noneMatch(path -> path.transport() == Transport.Kind.RDMA);
        boolean expected = members.stream()
                .anyMatch(hasRdma.or(member ->
                        CLOUDS.contains(member.machine().variable("target").orElse(""))));
        return Finding.warning(
                        "rdma-left-out",
                        "RDMA was not measured, because these hosts have no RDMA device.",
                        "Check the node's size and its driver with doctor. Name rdma in paths to make this an error.")
                .onHosts(names(member -> leftOut && expected && !hasRdma.test(member)));
    }

    private Finding clampedBuffers() {
        boolean tuned = paths.stream().anyMatch(path -> path.definition().base() == PathDefinition.Base.TCP_TUNED);
        return Finding.warning(
                        "tcp-buffers-clamped",
                        "The kernel allows smaller socket buffers than tcp-tuned asks for.",
                        "Set the sysctls net.core.rmem_max and net.core.wmem_max to 134217728.")
                .onHosts(
                        names(member -> tuned && member.hardware().socketBufferLimit() < LibrarySettings.TUNED_BUFFER));
    }

    private List<String> names(Predicate<Member> affected) {
        return members.stream().filter(affected).map(Member::name).toList();
    }
}
