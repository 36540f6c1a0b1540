package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.gpu.GpuMemoryLeaks;
import dev.fabricbench.bench.gpu.PeerMemoryPrecondition;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.ray.RayCluster;
import dev.fabricbench.bench.ray.RayNode;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** A Ray that outlives the run, so no watchdog guards it. Its head is the first machine. */
public record KeptRay(List<RemoteHost> remotes, ProgressListener listener) {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    /** The jobs that start it on a benchmark's first path. */
    public record Start(List<HostCommand> checks, List<HostCommand> nodes) {
        public static Start of(Benchmark benchmark) {
            LaunchSpec spec = benchmark.assign(new ScheduledLaunch(
                    benchmark.paths().get(0), 1, benchmark.cluster().hosts(), false));
            RayCluster ray = new RayCluster(spec.workload(), spec.placement());
            List<HostCommand> checks =
                    new ArrayList<>(PeerMemoryPrecondition.checks(spec.workload(), spec.placement()));
            checks.addAll(ray.preparations());
            return new Start(checks, ray.starts(RayNode.Life.KEPT));
        }

        public List<HostCommand> jobs() {
            return Stream.concat(checks.stream(), nodes.stream()).toList();
        }
    }

    /** Leaves it up on all nodes or on none. */
    public void start(Benchmark benchmark, Cancellation cancellation) {
        Start start = Start.of(benchmark);
        benchmark
                .clearForLaunch(cancellation)
                .forEach(finding -> listener.say(finding.message() + " " + finding.fix()));
        Parallel.forEach(start.checks(), job -> require(job, cancellation));
        boolean up = false;
        try {
            require(start.nodes().get(0), cancellation);
            Parallel.forEach(start.nodes().subList(1, start.nodes().size()), job -> require(job, cancellation));
            up = true;
        } finally {
            if (!up) {
                stop();
            }
        }
    }

    /** Neither Ctrl-C nor a lost node keeps it from the other nodes. */
    public void stop() {
        Queue<UnreachableException> lost = new ConcurrentLinkedQueue<>();
        for (List<HostCommand> stage : RayNode.stops(remotes, RayNode.Life.KEPT)) {
            Parallel.forEach(stage, job -> {
                try {
                    stop(job);
                } catch (UnreachableException e) {
                    lost.add(e);
                }
            });
        }
        if (!lost.isEmpty()) {
            throw lost.remove();
        }
    }

    private void stop(HostCommand job) {
        if (run(job, new Cancellation()).exitCode() == LaunchPlan.NEEDED_KILL) {
            new GpuMemoryLeaks(List.of(remote(job))).noteForcedStop();
            listener.say(job.host() + ": Ray needed KILL, so GPU results are suspect until a reboot.");
        }
    }

    private void require(HostCommand job, Cancellation cancellation) {
        CommandResult result = run(job, cancellation);
        if (!result.succeeded()) {
            throw ProblemException.failed(job.host() + ": cannot start Ray: "
                    + (result.stdout().tail(2000) + result.stderr().tail(2000)).strip());
        }
    }

    private CommandResult run(HostCommand job, Cancellation cancellation) {
        return remote(job).run(job.command().withTimeout(LIMIT), cancellation);
    }

    private RemoteHost remote(HostCommand job) {
        return remotes.stream()
                .filter(host -> host.name().equals(job.host()))
                .findFirst()
                .orElseThrow();
    }
}
