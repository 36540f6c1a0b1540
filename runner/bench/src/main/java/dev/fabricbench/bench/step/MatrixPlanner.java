package dev.fabricbench.bench.step;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.schedule.MatrixBlocks;
import dev.fabricbench.bench.tool.Placeholders;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolDefaults;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prepares a step that has a matrix, and refuses one that could not be finished or would compare nothing. */
record MatrixPlanner(StepRequest request, Cancellation cancellation) {
    private static final int MOST_LAUNCHES = 5000;

    Benchmark prepare(List<RemoteHost> remotes) {
        List<Combination> combinations = request.matrix().combinations();
        refuseSweep();
        refuseUnusedNames();
        refuseTooMany(combinations, Math.max(1, request.paths().size()));
        List<StepRequest> requests = combinations.stream().map(request::with).toList();
        Tool tool = request.tool();
        StepRequest first = requests.get(0);
        Program program = same(requests, one -> one.tool().program(one.arguments()));
        boolean onePair = same(requests, one -> tool.ranks(one.arguments())) == ToolDefaults.Ranks.ONE_PAIR;
        List<ProbedHost> hosts =
                ProbedHost.survey(remotes.subList(0, hostsNeeded(combinations, onePair, remotes.size())), cancellation);
        List<NetworkPath> paths = new ToolPaths(tool, new PathFinder(hosts)).find(request);
        refuseTooMany(combinations, paths.size());
        requests.forEach(one -> Benchmark.ranksPerNode(one, hosts));
        StepHosts cluster = StepHosts.of(hosts, program, cancellation);
        return new Benchmark(
                request,
                cluster,
                paths,
                Benchmark.ranksPerNode(first, hosts),
                new MatrixBlocks(
                        paths,
                        cluster.hosts(),
                        combinations,
                        request.launchesPerPath(),
                        request.limits().timeout()));
    }

    private void refuseSweep() {
        if (request.pairs().isPresent()) {
            throw mistake(
                    "it cannot go with pairs, duration or pattern, because a sweep holds nodes against each other under one"
                            + " setting. To rank settings, leave those out, and choose the nodes with -l. To sweep under each setting, give the task"
                            + " a loop, and use {{ item }} in its args or environment.");
        }
    }

    private void refuseUnusedNames() {
        Set<String> used = Stream.concat(
                        request.arguments().words().stream(), request.tool().options().values().stream())
                .flatMap(Placeholders::namesIn)
                .collect(toSet());
        for (String name : request.matrix().values().keySet()) {
            if (!Combination.isVariable(name) && !Combination.isCount(name) && !used.contains(name)) {
                List<String> known = new ArrayList<>(used);
                known.addAll(List.of(Combination.NODES, Combination.RANKS_PER_NODE));
                throw mistake(name + " would change nothing, because args has no {" + name + "}."
                        + Suggestions.nearest(name, known)
                                .map(near -> " Did you mean '" + near + "'?")
                                .orElse(" An environment variable's name begins with a capital."));
            }
        }
    }

    private void refuseTooMany(List<Combination> combinations, int paths) {
        long launches = (long) combinations.size() * paths * request.launchesPerPath();
        if (launches > MOST_LAUNCHES) {
            throw mistake(Words.count(combinations.size(), "combination") + " on " + Words.count(paths, "path") + ", "
                    + request.launchesPerPath() + " times each, are " + launches + " launches, and the most is "
                    + MOST_LAUNCHES + ". Lower launches, name one path, or vary fewer settings.");
        }
    }

    private int hostsNeeded(List<Combination> combinations, boolean onePair, int available) {
        List<Integer> counts =
                combinations.stream().flatMap(one -> one.nodes().stream()).toList();
        Tool tool = request.tool();
        for (int count : counts) {
            if (count > available) {
                throw mistake("nodes has " + count + ", and the play has only " + available + " hosts.");
            }
            if (onePair && count != 2) {
                throw mistake("with these arguments " + tool.name() + " runs on two hosts. Remove nodes.");
            }
            if (count == 1 && !tool.runsOnOneNode()) {
                throw mistake("on one node nothing crosses the network, which " + tool.name()
                        + " measures. Begin nodes with 2.");
            }
        }
        return onePair ? 2 : Math.max(2, counts.stream().max(Integer::compare).orElse(available));
    }

    /** The program is looked for once. */
    private static <T> T same(List<StepRequest> requests, Function<StepRequest, T> property) {
        List<T> distinct = requests.stream().map(property).distinct().toList();
        if (distinct.size() > 1) {
            throw mistake("its values must not change which program runs. Use a loop, or with tool: custom begin args"
                    + " with env, as in 'env /opt/{build}/solve'.");
        }
        return distinct.get(0);
    }

    private static ProblemException mistake(String message) {
        return ProblemException.failed("matrix: " + message);
    }
}
