package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the ranks of an MPI job reach the other nodes. */
sealed interface RankStarter permits SshStarter, SlurmStarter {
    /** Slurm starts them where it has given us the nodes. */
    static RankStarter of(Placement placement) {
        return SlurmStarter.of(placement).map(RankStarter.class::cast).orElseGet(SshStarter::new);
    }

    /** Does what must be done once before ranks can be started on any of these hosts. */
    default void prepare(List<ProbedHost> hosts, Cancellation cancellation) {}

    /** The name by which it knows a host. */
    String name(BenchmarkHost host);

    /** What tells mpirun to start its daemons this way. */
    List<String> mpirunOptions(Mpi.Flavour flavour);

    default Map<String, String> mpirunEnvironment() {
        return Map.of();
    }

    /** Whether ranks fill the hosts of one part of mpirun's command in the order in which those are named. */
    default boolean keepsOrder() {
        return true;
    }

    /** The command that starts the ranks, where that is not left to mpirun. */
    default Optional<HostCommand> withoutMpirun(List<RankGroup> groups, boolean binds) {
        return Optional.empty();
    }
}
