package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.Machine;
import dev.fabricbench.bench.fabric.Member;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.SocketBuffers;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.schedule.ShuffledBlocks;
import dev.fabricbench.bench.schedule.Trial;
import dev.fabricbench.bench.tool.Defaults;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A step with everything decided: its hosts, their software, its paths and its schedule. Nothing has run yet. */
public record Benchmark(
        Request request, Cluster cluster, List<NetworkPath> paths, int ranksPerNode, Schedule schedule) {
    /** Looks at the machines, and refuses a request that they cannot serve. */
    public static Benchmark prepare(Request request, List<Machine> machines, Cancellation cancellation) {
        if (machines.size() < 2) {
            throw ProblemException.taskFailed("a fabric is measured between two hosts or more, and the play has only "
                    + machines.get(0).name() + ". On one node, or with one rank, nothing crosses the network.");
        }
        if (request.pairs().isPresent()) {
            return new SweepPlanner(request, request.pairs().get(), cancellation).prepare(machines);
        }
        Tool tool = request.tool();
        boolean onePair = tool.ranks(request.arguments()) == Defaults.Ranks.ONE_PAIR;
        List<Member> members = Member.survey(onePair ? machines.subList(0, 2) : machines, cancellation);
        List<NetworkPath> paths = new ToolPaths(tool, new PathFinder(members)).find(request);
        Cluster cluster = Cluster.of(members, tool.program(request.arguments()), cancellation);
        Schedule schedule = new ShuffledBlocks(paths, cluster.hosts(), request.launchesPerPath());
        return new Benchmark(request, cluster, paths, ranksPerNode(request, members), schedule);
    }

    static int ranksPerNode(Request request, List<Member> members) {
        int fewestGpus = members.stream().mapToInt(Member::usableGpus).min().orElse(0);
        return switch (request.tool().ranks(request.arguments())) {
            case ONE_PAIR -> {
                if (request.ranksPerNode().orElse(1) != 1) {
                    throw ProblemException.taskFailed(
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
        firstTrials()
                .forEach(trial -> trial.path()
                        .rate()
                        .ifPresent(rate -> linkRates.put(trial.path().name(), rate)));
        Map<String, String> options = new HashMap<>(PathSettings.of(paths, cluster));
        options.put("args", ShellWords.join(request.arguments().words()));
        options.put("ranks_per_node", Integer.toString(ranksPerNode));
        options.put("timeout", Long.toString(request.limits().timeout().toSeconds()));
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

    /** The exact commands of one launch, by path. Making them also checks the tool's arguments. */
    public Map<String, List<String>> commands() {
        Map<String, List<String>> commands = new LinkedHashMap<>();
        firstTrials()
                .forEach(trial ->
                        commands.put(trial.path().name(), assign(trial).plan().commands()));
        return Collections.unmodifiableMap(commands);
    }

    /** The first launch on each path, worked out. */
    public List<Assignment> firstAssignments() {
        return firstTrials().stream().map(this::assign).toList();
    }

    /** What a sweep would take. */
    public Optional<String> estimate() {
        return schedule.estimate(schedule.rounds(0));
    }

    /** Does what must be done once before the first launch, and returns what the user should know of the nodes. */
    List<Finding> clearForLaunch(Cancellation cancellation) {
        List<Member> members =
                cluster.sites().values().stream().map(Site::member).toList();
        if (firstTrials().stream().anyMatch(trial -> assign(trial).launcher().needsSshBetweenNodes())) {
            NodeAccess.ensure(members, cancellation);
        }
        boolean tuned = paths.stream().anyMatch(path -> path.definition().base() == PathDefinition.Base.TCP_TUNED);
        return new PathWarnings(request, paths, tuned ? SocketBuffers.raise(members, cancellation) : members).all();
    }

    Assignment assign(Trial trial) {
        Tool tool = request.tool();
        List<Site> sites = trial.hosts().stream()
                .map(host -> cluster.site(host).boundBy(trial.binding(host)))
                .toList();
        // A sweep takes a pair's first host for the sender, so a tool that fetches its data starts from the second.
        boolean turned = schedule.isSweep() && tool.direction(request.arguments()) == Direction.BACKWARD;
        Placement placement =
                new Placement(trial.path(), turned ? List.of(sites.get(1), sites.get(0)) : sites, ranksPerNode);
        Workload workload = tool.workload(request.arguments(), placement);
        return new Assignment(tool, workload, placement, tool.launcher(workload, placement));
    }

    private List<Trial> firstTrials() {
        Map<String, Trial> first = new HashMap<>();
        schedule.rounds(0)
                .forEach(round -> round.trials()
                        .forEach(trial -> first.putIfAbsent(trial.path().name(), trial)));
        return paths.stream()
                .flatMap(path -> Stream.ofNullable(first.get(path.name())))
                .toList();
    }
}
