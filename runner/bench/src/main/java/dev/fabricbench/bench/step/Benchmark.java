package dev.fabricbench.bench.step;

import dev.fabricbench.bench.collective.IsolatingSchedule;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.fabric.SocketBuffers;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.schedule.MatrixBlocks;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.schedule.ShuffledBlocks;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A step with everything decided: its hosts, their software, its paths and its schedule. Nothing has run yet. */
public record Benchmark(
        StepRequest request, StepHosts cluster, List<NetworkPath> paths, int ranksPerNode, Schedule schedule) {
    private static final Duration USUAL_TRAFFIC = Duration.ofSeconds(1);

    /** Looks at the machines, and refuses a request that they cannot serve. */
    public static Benchmark prepare(StepRequest request, List<RemoteHost> remotes, Cancellation cancellation) {
        if (remotes.size() < 2) {
            throw ProblemException.failed("a fabric is measured between two hosts or more, and the play has only "
                    + remotes.get(0).name() + ". On one node, or with one rank, nothing crosses the network.");
        }
        if (!request.matrix().isEmpty()) {
            return new MatrixPlanner(request, cancellation).prepare(remotes);
        }
        if (request.pairs().isPresent()) {
            return new SweepPlanner(request, request.pairs().get(), cancellation).prepare(remotes);
        }
        Tool tool = request.tool();
        boolean onePair = tool.ranks(request.arguments()) == ToolDefaults.Ranks.ONE_PAIR;
        List<ProbedHost> probedHosts = ProbedHost.survey(onePair ? remotes.subList(0, 2) : remotes, cancellation);
        List<NetworkPath> paths = new ToolPaths(tool, new PathFinder(probedHosts)).find(request);
        StepHosts cluster = StepHosts.of(probedHosts, tool.program(request.arguments()), cancellation);
        Schedule schedule = new ShuffledBlocks(paths, cluster.hosts(), request.launchesPerPath());
        return new Benchmark(request, cluster, paths, ranksPerNode(request, probedHosts), schedule);
    }

    static int ranksPerNode(StepRequest request, List<ProbedHost> probedHosts) {
        int fewestGpus =
                probedHosts.stream().mapToInt(ProbedHost::usableGpus).min().orElse(0);
        return switch (request.tool().ranks(request.arguments())) {
            case ONE_PAIR -> {
                if (request.ranksPerNode().orElse(1) != 1) {
                    throw ProblemException.failed(
                            request.tool().name() + " runs one process on each of two hosts. Remove ranks_per_node.");
                }
                yield 1;
            }
            case ONE_PER_NODE -> request.ranksPerNode().orElse(1);
            case ONE_PER_GPU -> request.ranksPerNode().orElse(Math.max(1, fewestGpus));
        };
    }

    /** The step as the results record it. */
    public Step step() {
        // Small enough to be typed again, and to be exact in every reader of JSON.
        long seed = request.seed()
                .orElseGet(() -> (long) ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
        List<String> names = paths.stream().map(NetworkPath::name).toList();
        Map<String, Double> linkRates = new HashMap<>();
        firstLaunches()
                .forEach(scheduled -> scheduled
                        .path()
                        .rate()
                        .ifPresent(rate -> linkRates.put(scheduled.path().name(), rate)));
        Map<String, String> options = new HashMap<>(PathSettings.of(paths, cluster));
        options.putAll(request.tool().options());
        options.putAll(request.matrix().options());
        options.put("args", ShellWords.join(request.arguments().words()));
        options.put("ranks_per_node", Integer.toString(ranksPerNode));
        options.put("timeout", Long.toString(request.limits().timeout().toSeconds()));
        if (schedule instanceof IsolatingSchedule) {
            options.put(Step.ISOLATE, "true");
        }
        return new Step(
                request.name(),
                request.tool().name(),
                cluster.hosts(),
                names,
                request.launchesPerPath(),
                schedule.isSweep(),
                seed,
                options,
                request.expectations().apply(names),
                linkRates);
    }

    /** The exact commands of one launch, by path and combination. Making them also checks the tool's arguments. */
    public Map<String, List<String>> commands() {
        Map<String, List<String>> commands = new LinkedHashMap<>();
        distinctLaunches()
                .forEach(scheduled -> commands.put(
                        key(scheduled).label(), assign(scheduled).plan().commands()));
        return Collections.unmodifiableMap(commands);
    }

    /** The first launch on each path, worked out. */
    public List<LaunchSpec> firstSpecs() {
        return firstLaunches().stream().map(this::assign).toList();
    }

    /** What a sweep would take. */
    public Optional<String> estimate() {
        ScheduledLaunch first = firstLaunches().get(0);
        return schedule.estimate(request.tool()
                .sendingTime(assign(first).workload(), first.path().rate())
                .orElse(USUAL_TRAFFIC));
    }

    /** Warnings of the matrix's variables that will have no effect. */
    public List<Finding> ignoredSettings() {
        return request.matrix().isEmpty()
                ? List.of()
                : IgnoredSettings.in(
                        request.matrix(),
                        distinctLaunches().stream().map(this::assign).toList());
    }

    /** Does what must be done once before the first launch, and returns what the user should know of the nodes. */
    List<Finding> clearForLaunch(Cancellation cancellation) {
        List<ProbedHost> probedHosts = cluster.benchmarkHosts().values().stream()
                .map(BenchmarkHost::probed)
                .toList();
        // All launches of a step start their ranks the same way.
        firstLaunches().stream()
                .findFirst()
                .map(this::assign)
                .ifPresent(first -> first.launcher().prepare(first.placement(), probedHosts, cancellation));
        boolean tuned = paths.stream().anyMatch(path -> path.definition().base() == PathDefinition.Base.TCP_TUNED);
        return new PathWarnings(request, paths, tuned ? SocketBuffers.raise(probedHosts, cancellation) : probedHosts)
                .all();
    }

    LaunchSpec assign(ScheduledLaunch scheduled) {
        StepRequest asked = request.with(scheduled.combination());
        Tool tool = asked.tool();
        List<BenchmarkHost> hosts = scheduled.hosts().stream()
                .map(host -> cluster.benchmarkHost(host).boundBy(scheduled.binding(host)))
                .toList();
        // A sweep takes a pair's first host for the sender, so a tool that fetches its data starts from the second.
        boolean turned = schedule.isSweep() && tool.direction(asked.arguments()) == Direction.BACKWARD;
        Placement placement = new Placement(
                scheduled.path().withEnvironment(scheduled.combination().environment()),
                turned ? List.of(hosts.get(1), hosts.get(0)) : hosts,
                ranksPerNode(scheduled));
        ToolArguments arguments = schedule.isSweep() && scheduled.combination().equals(ScheduledLaunch.HOST_MEMORY)
                ? tool.inHostMemory(asked.arguments()).orElseThrow()
                : asked.arguments();
        Workload workload = tool.workload(arguments, placement);
        return new LaunchSpec(tool, workload, placement, tool.launcher(workload, placement));
    }

    MeasurementKey key(ScheduledLaunch scheduled) {
        return new MeasurementKey(
                scheduled.path().name(),
                scheduled.combination().values(),
                scheduled.hosts(),
                scheduled.devices(),
                scheduled.hosts().size() * ranksPerNode(scheduled));
    }

    private int ranksPerNode(ScheduledLaunch scheduled) {
        return scheduled.combination().ranksPerNode().orElse(ranksPerNode);
    }

    private List<ScheduledLaunch> distinctLaunches() {
        return schedule instanceof MatrixBlocks matrix ? matrix.block(1) : firstLaunches();
    }

    /** Of a matrix, the largest launch on each path stands for the others. */
    private List<ScheduledLaunch> firstLaunches() {
        if (schedule instanceof MatrixBlocks matrix) {
            return paths.stream()
                    .flatMap(path -> matrix.block(1).stream()
                            .filter(scheduled -> scheduled.path().name().equals(path.name()))
                            .max(Comparator.comparingInt(
                                    scheduled -> key(scheduled).ranks()))
                            .stream())
                    .toList();
        }
        Map<String, ScheduledLaunch> first = new HashMap<>();
        Iterator<Round> rounds = schedule.rounds(0).iterator();
        while (first.size() < paths.size() && rounds.hasNext()) {
            rounds.next()
                    .launches()
                    .forEach(scheduled -> first.putIfAbsent(scheduled.path().name(), scheduled));
        }
        return paths.stream()
                .flatMap(path -> Stream.ofNullable(first.get(path.name())))
                .toList();
    }
}
