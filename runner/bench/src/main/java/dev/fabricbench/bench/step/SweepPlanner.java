package dev.fabricbench.bench.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.Locality;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.bench.sweep.PatternSchedule;
import dev.fabricbench.bench.sweep.Sweep;
import dev.fabricbench.bench.sweep.SweptCluster;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.topology.Topology;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.problem.Problems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Prepares a sweep, which goes ahead without the hosts that do not answer and the devices that are down. */
final class SweepPlanner {
    private final StepRequest request;
    private final Pairing pairing;
    private final Cancellation cancellation;
    private final Dropouts dropouts = new Dropouts();

    private record Located(BenchmarkHost host, Locality locality) {}

    SweepPlanner(StepRequest request, Pairing pairing, Cancellation cancellation) {
        this.request = request;
        this.pairing = pairing;
        this.cancellation = cancellation;
    }

    Benchmark prepare(List<RemoteHost> remotes) {
        Tool tool = request.tool();
        Program program = tool.program(request.arguments());
        List<Located> located = dropouts.ask(
                dropouts.enough(ProbedHost.survey(remotes, dropouts, cancellation)),
                probed -> new Located(
                        new BenchmarkHost(probed, Software.locate(program, probed.remote(), cancellation)),
                        Locality.probe(probed, cancellation)));
        StepHosts cluster = StepHosts.of(located.stream().map(Located::host).toList());
        List<ProbedHost> hosts =
                located.stream().map(one -> one.host().probed()).toList();
        List<PathDefinition> paths = paths(hosts);
        int ranksPerNode = request.ranksPerNode().isPresent() ? Benchmark.ranksPerNode(request, hosts) : 1;
        SweptCluster swept = SweptCluster.of(
                paths,
                hosts,
                Topology.of(hosts, cancellation),
                bindings(located, ranksPerNode),
                dropouts.findings(remotes.get(0).settings().step()));
        boolean oneWay = tool.direction(request.arguments()) != Direction.BOTH;
        List<Expectation> expectations = request.expectations()
                .apply(paths.stream().map(PathDefinition::name).toList());
        Schedule sweep = pairing.pattern()
                .<Schedule>map(pattern -> new PatternSchedule(
                        swept, pattern, request.launches().orElse(PatternSchedule.USUAL_BLOCKS), oneWay, expectations))
                .orElseGet(() -> new Sweep(
                        swept,
                        pairing,
                        request.launches(),
                        oneWay,
                        tool.inHostMemory(request.arguments()).isPresent(),
                        expectations));
        return new Benchmark(request, cluster, swept.paths(), ranksPerNode, sweep);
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
    private static BiFunction<String, Device, List<String>> bindings(List<Located> hosts, int ranksPerNode) {
        Map<String, Locality> localities =
                hosts.stream().collect(toMap(one -> one.host().name(), Located::locality));
        boolean choosesGpu = ranksPerNode == 1
                && hosts.stream()
                        .map(one -> one.host().probed())
                        .noneMatch(probed -> probed.remote().environment().containsKey("CUDA_VISIBLE_DEVICES")
                                || probed.usableGpus() < probed.hardware().gpus());
        Map<List<String>, List<String>> known = new HashMap<>();
        return (host, device) -> known.computeIfAbsent(List.of(host, device.name()), first -> {
            Locality locality = requireNonNull(localities.get(host));
            return Stream.concat(
                            choosesGpu ? locality.onNearestGpu(device).stream() : Stream.empty(),
                            locality.onNearestProcessors(device).stream())
                    .toList();
        });
    }
}
