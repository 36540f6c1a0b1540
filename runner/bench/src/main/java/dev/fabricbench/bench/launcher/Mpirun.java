package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Starts ranks with the {@code mpirun} of Open MPI or Intel MPI, from the first host, over SSH or through Slurm. In a
 * Slurm job, the user can have srun take its place.
 */
public final class Mpirun implements Launcher {
    private final boolean mayBind;

    public Mpirun() {
        this(true);
    }

    /** Where it may, it keeps each rank on one core. */
    public Mpirun(boolean mayBind) {
        this.mayBind = mayBind;
    }

    @Override
    public LaunchPlan plan(Workload workload, Placement placement) {
        List<RankGroup> groups = RankGroup.of(workload, placement);
        boolean binds = mayBind && binds(workload, placement);
        RankStarter starter = RankStarter.of(placement);
        HostCommand job =
                starter.withoutMpirun(groups, binds).orElseGet(() -> mpirun(placement, groups, binds, starter));
        return new LaunchPlan(placement.hosts(), List.of(), job);
    }

    @Override
    public void prepare(Placement placement, List<ProbedHost> hosts, Cancellation cancellation) {
        RankStarter.of(placement).prepare(hosts, cancellation);
    }

    private static HostCommand mpirun(Placement placement, List<RankGroup> groups, boolean binds, RankStarter starter) {
        BenchmarkHost first = placement.first();
        Mpi mpi = first.software().mpi().orElseThrow();
        MpirunSyntax syntax = new MpirunSyntax(mpi.flavour(), placement, binds, starter);
        List<String> words = new ArrayList<>(List.of(mpi.mpirun()));
        words.addAll(syntax.options());
        List<RankGroup> parts = !starter.keepsOrder() || (groups.size() > 1 && !syntax.namesSeveralHostsInAPart())
                ? groups.stream().flatMap(RankGroup::byHost).toList()
                : groups;
        for (RankGroup part : parts) {
            words.addAll(syntax.ranksOn(part.benchmarkHosts(), parts.size() == 1));
            words.addAll(part.command());
            words.add(":");
        }
        Map<String, String> environment = new HashMap<>(first.software().environment());
        environment.putAll(starter.mpirunEnvironment());
        return new HostCommand(first.name(), environment, words.subList(0, words.size() - 1));
    }

    private static boolean binds(Workload workload, Placement placement) {
        // NCCL's threads would share the one core, and it moves them next to their GPU by itself.
        return workload.library() != Workload.Library.NCCL
                && workload.wrapper().isEmpty()
                && placement.benchmarkHosts().stream()
                        .map(BenchmarkHost::probed)
                        .noneMatch(host ->
                                host.sharesProcessors() || host.hardware().cores() < placement.ranksPerNode());
    }
}
