package dev.fabricbench.bench.launcher;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.bench.settings.SlurmSettings;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.NodeAllocation;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A placement as a step of a Slurm job. It has all the job's CPUs, memory and GPUs on its nodes. */
record SlurmStarter(Placement placement) implements RankStarter {
    /** Empty unless the hosts are reached through Slurm. Refuses more ranks than the job has CPUs for. */
    static Optional<SlurmStarter> of(Placement placement) {
        if (!placement.benchmarkHosts().stream()
                .allMatch(host -> host.remote().share().isPresent())) {
            return Optional.empty();
        }
        for (BenchmarkHost host : placement.benchmarkHosts()) {
            share(host).cpus().filter(cpus -> cpus < placement.ranksPerNode()).ifPresent(cpus -> {
                throw ProblemException.failed("the Slurm job has " + cpus + (cpus == 1 ? " CPU" : " CPUs") + " on "
                        + host.name() + ", too few for " + placement.ranksPerNode()
                        + " ranks. Submit it with --exclusive, or lower ranks_per_node.");
            });
        }
        return Optional.of(new SlurmStarter(placement));
    }

    /** The host's name in Slurm, which need not be its host name. */
    static String node(BenchmarkHost host) {
        return host.remote().settings().slurm().flatMap(SlurmSettings::node).orElse(host.name());
    }

    @Override
    public String name(BenchmarkHost host) {
        return node(host);
    }

    /** Named, so that a build without it fails and does not fall back to SSH. */
    @Override
    public List<String> mpirunOptions(Mpi.Flavour flavour) {
        return switch (flavour) {
            case OPEN_MPI -> List.of("--mca", "plm", "slurm");
            case INTEL_MPI -> List.of("-bootstrap", "slurm");
        };
    }

    @Override
    public Optional<HostCommand> withoutMpirun(List<RankGroup> groups, boolean binds) {
        return usesSrun() ? Optional.of(new Srun(this, binds).job(groups)) : Optional.empty();
    }

    /** Out of Slurm's order, Intel's mpirun would give each node the ranks and settings of another. */
    private boolean usesSrun() {
        return placement.first().remote().settings().slurm().orElseThrow().srun()
                || (flavour() == Mpi.Flavour.INTEL_MPI && !keepsOrder());
    }

    Mpi.Flavour flavour() {
        return placement.first().software().mpi().orElseThrow().flavour();
    }

    /** Slurm numbers a step's nodes in its own order, however they are listed. */
    @Override
    public boolean keepsOrder() {
        List<Integer> places = placement.benchmarkHosts().stream()
                .map(host -> share(host).index())
                .toList();
        return places.equals(places.stream().sorted().toList());
    }

    /** In that order, since Open MPI takes a daemon's number in the step for its node's place in this list. */
    String nodeList() {
        return placement.benchmarkHosts().stream()
                .sorted(Comparator.comparingInt(host -> share(host).index()))
                .map(SlurmStarter::node)
                .collect(joining(","));
    }

    Optional<String> gres() {
        return placement.benchmarkHosts().stream()
                .map(SlurmStarter::share)
                .reduce(NodeAllocation::commonWith)
                .flatMap(NodeAllocation::gres);
    }

    /** Shows mpirun these nodes as the whole job, so that it needs no other, and shapes the srun of its daemons. */
    @Override
    public Map<String, String> mpirunEnvironment() {
        String nodes = Integer.toString(placement.benchmarkHosts().size());
        Map<String, String> environment = new TreeMap<>(Map.of(
                "SLURM_NODELIST", nodeList(),
                "SLURM_NNODES", nodes,
                "SLURM_TASKS_PER_NODE", placement.ranksPerNode() + "(x" + nodes + ")",
                "SLURM_OVERLAP", "1",
                "SLURM_MEM_PER_NODE", "0",
                "SLURM_CPU_BIND", "none",
                "SLURM_MPI_TYPE", "none"));
        gres().ifPresent(gres -> environment.put("SLURM_GRES", gres));
        return environment;
    }

    private static NodeAllocation share(BenchmarkHost host) {
        return host.remote().share().orElseThrow();
    }
}
