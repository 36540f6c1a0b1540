package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.ServerCommand;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts the program in its folder, and has the first host print the files that hold figures when it has ended. */
record CustomLauncher(Startup startup, Optional<String> directory, List<String> files) implements Launcher {
    private static final HelperScript RUN = HelperScript.of(CustomLauncher.class, "run.sh");

    @Override
    public LaunchPlan plan(Workload workload, Placement placement) {
        LaunchPlan plan = startup.plan(workload, placement);
        return new LaunchPlan(
                plan.hosts(),
                Stream.concat(plan.before().stream(), folderChecks(placement)).toList(),
                plan.servers().stream()
                        .map(server -> new ServerCommand(wrapped(server.job(), List.of()), server.readiness()))
                        .toList(),
                wrapped(plan.main(), files),
                plan.after());
    }

    @Override
    public void prepare(Placement placement, List<ProbedHost> hosts, Cancellation cancellation) {
        startup.prepare(placement, hosts, cancellation);
    }

    /** Where the folder is missing, mpirun and srun would start the ranks in another. */
    private Stream<HostCommand> folderChecks(Placement placement) {
        return directory.isPresent() && startup instanceof MpiStartup
                ? placement.hosts().stream()
                        .skip(1)
                        .map(host -> wrapped(new HostCommand(host, Map.of(), List.of("true")), List.of()))
                : Stream.empty();
    }

    private HostCommand wrapped(HostCommand job, List<String> printed) {
        if (directory.isEmpty() && printed.isEmpty()) {
            return job;
        }
        List<String> arguments = new ArrayList<>(List.of(directory.orElse(".")));
        arguments.addAll(printed);
        arguments.add("--");
        arguments.addAll(job.words());
        return new HostCommand(job.host(), job.environment(), RUN.words(arguments));
    }
}
