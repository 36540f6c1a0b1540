package dev.fabricbench.cli.step;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.ray.RayNode;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.KeptRay;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Optional;

/** Keeps a Ray up between runs, for the benchmark step to use when the variable {@code ray} is {@code query}. */
public final class RayModule implements FabricStep {
    private static final Option<String> ACTION =
            Option.text("action", "What to do with it.").required().oneOf("start", "status", "stop");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.named("fabricbench.ray", "Starts, shows or stops a Ray that stays up between PDS-H queries.")
                .options(
                        List.of(ACTION, BenchmarkOptions.ARGS, BenchmarkOptions.PATHS, BenchmarkOptions.RANKS_PER_NODE))
                .returns("commands", "paths")
                .build();
    }

    @Override
    public ModuleResult runWithinForks(ModuleArguments arguments, List<TaskContext> hosts) {
        TaskContext first = hosts.get(0);
        KeptRay ray =
                new KeptRay(hosts.stream().map(RemoteHosts::of).toList(), BenchmarkModule.listener(first.console()));
        return switch (arguments.get(ACTION)) {
            case "start" -> start(ray, BenchmarkOptions.request(Tools.named("pdsh"), arguments, first), first);
            case "stop" -> stop(ray, first);
            default -> status(ray, first);
        };
    }

    private static ModuleResult start(KeptRay ray, StepRequest request, TaskContext context) {
        if (request.paths().size() > 1) {
            throw ProblemException.failed("a Ray that stays up has one path. Name it alone, as in -e paths=rdma.");
        }
        Benchmark benchmark = Benchmark.prepare(request, ray.remotes(), context.cancellation());
        List<String> commands = KeptRay.Start.of(benchmark).jobs().stream()
                .map(HostCommand::toString)
                .toList();
        if (context.checkMode()) {
            commands.forEach(context.console()::say);
            return ModuleResult.changedIf(true).with("commands", commands);
        }
        ray.start(benchmark, context.cancellation());
        return status(ray, context).withChanged(true).with("commands", commands);
    }

    private static ModuleResult stop(KeptRay ray, TaskContext context) {
        boolean up = look(ray, context).stream().anyMatch(Optional::isPresent);
        if (!context.checkMode()) {
            ray.stop();
        }
        return ModuleResult.changedIf(up);
    }

    private static ModuleResult status(KeptRay ray, TaskContext context) {
        List<Optional<RayNode.Kept>> nodes = look(ray, context);
        for (int place = 0; place < nodes.size(); place++) {
            RemoteHost host = ray.remotes().get(place);
            context.console()
                    .say(host.name() + ": "
                            + nodes.get(place).map(RayModule::describe).orElse("no Ray is kept up"));
        }
        List<String> paths = nodes.stream()
                .flatMap(Optional::stream)
                .map(RayNode.Kept::path)
                .distinct()
                .toList();
        return ModuleResult.ok().with("paths", paths);
    }

    private static List<Optional<RayNode.Kept>> look(KeptRay ray, TaskContext context) {
        return Parallel.map(ray.remotes(), host -> new RayNode(host).kept(context.cancellation()));
    }

    private static String describe(RayNode.Kept kept) {
        String verb = kept.expired() ? "expired" : "expire";
        return "Ray is up on " + kept.path()
                + kept.expires()
                        .map(time -> "; its credentials " + verb + " at " + time)
                        .orElse("");
    }
}
