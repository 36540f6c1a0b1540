package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.LibrarySettings;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where one launch runs. Ranks fill the hosts in order; of two hosts, the first is the sender.
 *
 * @param portOffset how far above its usual port the server listens, because other launches have servers on its host
 */
public record Placement(NetworkPath path, List<BenchmarkHost> benchmarkHosts, int ranksPerNode, int portOffset) {
    public Placement(NetworkPath path, List<BenchmarkHost> benchmarkHosts, int ranksPerNode) {
        this(path, benchmarkHosts, ranksPerNode, 0);
    }

    public Placement {
        benchmarkHosts = List.copyOf(benchmarkHosts);
    }

    public int ranks() {
        return benchmarkHosts.size() * ranksPerNode;
    }

    public List<String> hosts() {
        return benchmarkHosts.stream().map(BenchmarkHost::name).toList();
    }

    /** The host that runs the launcher or the client. */
    public BenchmarkHost first() {
        return benchmarkHosts.get(0);
    }

    /**
     * The variables for a process on a host. The task's own environment, which travels apart from the command line,
     * wins over the libraries' settings, and the path's over both.
     */
    public Map<String, String> environment(BenchmarkHost host, Workload workload) {
        Map<String, String> environment = new TreeMap<>(workload.environment());
        environment.putAll(librarySettings(host, workload));
        environment.keySet().removeAll(host.remote().environment().keySet());
        environment.putAll(host.software().environment());
        environment.putAll(path.definition().environment());
        repeatProviderForIntelMpi(host, environment);
        return environment;
    }

    /** Intel MPI obeys its own variable before libfabric's, so one that a login sets would choose the route. */
    private static void repeatProviderForIntelMpi(BenchmarkHost host, Map<String, String> environment) {
        String provider = environment.get("FI_PROVIDER");
        if (provider != null
                && environment.containsKey("I_MPI_FABRICS")
                && !host.remote().environment().containsKey("I_MPI_OFI_PROVIDER")) {
            environment.putIfAbsent("I_MPI_OFI_PROVIDER", provider);
        }
    }

    private Map<String, String> librarySettings(BenchmarkHost host, Workload workload) {
        LibrarySettings onPath = new LibrarySettings(path, host.probed());
        return switch (workload.library()) {
            case MPI -> mpi(host, onPath, workload.gpuMemory());
            case UCX -> withMpiForStartUp(host, onPath.ucx(workload.gpuMemory()));
            case NCCL -> withMpiForStartUp(host, onPath.nccl());
            case NONE -> Map.of();
        };
    }

    /** Where another library moves the data, MPI only brings the ranks together, which any build can do over TCP. */
    private static Map<String, String> withMpiForStartUp(BenchmarkHost host, Map<String, String> settings) {
        NetworkPath control = new PathFinder(List.of(host.probed())).find(PathDefinition.of(PathDefinition.Base.TCP));
        Map<String, String> all = new TreeMap<>(mpi(host, new LibrarySettings(control, host.probed()), false));
        // Its choice of provider must not pass for the data's route in the log.
        all.remove("I_MPI_DEBUG");
        all.putAll(settings);
        return all;
    }

    private static Map<String, String> mpi(BenchmarkHost host, LibrarySettings settings, boolean gpuMemory) {
        return host.software()
                .mpi()
                .map(mpi -> switch (mpi.flavour()) {
                    case OPEN_MPI -> settings.openMpi(gpuMemory, mpi.excluding().contains("btl"));
                    case INTEL_MPI -> settings.intelMpi(gpuMemory);
                })
                .orElse(Map.of());
    }
}
