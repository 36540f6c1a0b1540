package dev.fabricbench.bench.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.Locality;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.bench.sweep.Sweep;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.Problems;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Prepares a sweep, which goes ahead without the hosts that do not answer and the devices that are down. */
final class SweepPlanner {
    private final StepRequest request;
    private final Pairing pairing;
    private final Cancellation cancellation;

    SweepPlanner(StepRequest request, Pairing pairing, Cancellation cancellation) {
        this.request = request;
        this.pairing = pairing;
        this.cancellation = cancellation;
    }

    Benchmark prepare(List<RemoteHost> remotes) {
        List<RemoteHost> answering = Parallel.map(remotes, this::ifAnswering).stream()
                .flatMap(Optional::stream)
                .toList();
        // With fewer than two there is nothing to sweep, and the survey says why.
        List<ProbedHost> hosts = ProbedHost.survey(answering.size() < 2 ? remotes : answering, cancellation);
        Tool tool = request.tool();
        StepHosts cluster = StepHosts.of(hosts, tool.program(request.arguments()), cancellation);
        List<PathDefinition> paths = paths(hosts);
        int ranksPerNode = request.ranksPerNode().isPresent() ? Benchmark.ranksPerNode(request, hosts) : 1;
        Sweep sweep = Sweep.over(
                paths,
                hosts,
                bindings(hosts, ranksPerNode),
                pairing,
                new Sweep.Terms(
                        request.launchesPerPath(),
                        tool.direction(request.arguments()) != Direction.BOTH,
                        request.expectations()
                                .apply(paths.stream().map(PathDefinition::name).toList())),
                absent(remotes.get(0), remotes, cluster.hosts()));
        return new Benchmark(request, cluster, sweep.paths(), ranksPerNode, sweep);
    }

    private Optional<RemoteHost> ifAnswering(RemoteHost remote) {
        try {
            remote.run(Command.program(List.of("true")), cancellation);
            return Optional.of(remote);
        } catch (UnreachableException | CommandTimeoutException e) {
            return Optional.empty();
        }
    }

    /** The hosts that do not answer, and those that an earlier task has put out of the play. */
    private static List<String> absent(RemoteHost any, List<RemoteHost> remotes, List<String> present) {

        return Stream.concat(
                        any.settings().step().hostsOutOfPlay().stream(),
                        remotes.stream().map(RemoteHost::name).filter(host -> !present.contains(host)))
                .toList();
    }

    private List<PathDefinition> paths(List<ProbedHost> hosts) {
        List<ProbedHost> sound = hosts.stream().filter(SweepPlanner::isSound).toList();
        PathFinder finder = new PathFinder(request.fastestOnly() || sound.size() < 2 ? hosts : sound);
        return new ToolPaths(request.tool(), finder).definitions(request);
    }

    private static boolean isSound(ProbedHost probed) {
        return new Problems()
                .attempt(() -> new PathFinder(List.of(probed)).offered())
                .isPresent();
    }

    /** Several ranks need several GPUs, and a choice that the task's environment or Slurm has made stands. */
    private BiFunction<String, Device, List<String>> bindings(List<ProbedHost> hosts, int ranksPerNode) {
        Map<String, Locality> localities =
                Parallel.map(hosts, probed -> Map.entry(probed.name(), Locality.probe(probed, cancellation))).stream()
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        boolean choosesGpu = ranksPerNode == 1
                && hosts.stream()
                        .noneMatch(probed -> probed.remote().environment().containsKey("CUDA_VISIBLE_DEVICES")
                                || probed.usableGpus() < probed.hardware().gpus());
        return (host, device) -> {
            Locality locality = requireNonNull(localities.get(host));
            return Stream.concat(
                            choosesGpu ? locality.onNearestGpu(device).stream() : Stream.empty(),
                            locality.onNearestProcessors(device).stream())
                    .toList();
        };
    }
}
