package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.LibrarySettings;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Where one launch runs. Ranks fill the sites in order; of two sites, the first is the sender. */
public record Placement(NetworkPath path, List<Site> sites, int ranksPerNode) {
    public Placement {
        sites = List.copyOf(sites);
    }

    public int ranks() {
        return sites.size() * ranksPerNode;
    }

    public List<String> hosts() {
        return sites.stream().map(Site::name).toList();
    }

    /** The site that runs the launcher or the client. */
    public Site first() {
        return sites.get(0);
    }

    /**
     * The variables for a process on a site. The task's own environment, which travels apart from the command line,
     * wins over the libraries' settings, and the path's over both.
     */
    public Map<String, String> environment(Site site, Workload workload) {
        Map<String, String> environment = new TreeMap<>(workload.environment());
        environment.putAll(librarySettings(site, workload));
        environment.keySet().removeAll(site.machine().environment().keySet());
        environment.putAll(site.software().environment());
        environment.putAll(path.definition().environment());
        repeatProviderForIntelMpi(site, environment);
        return environment;
    }

    /** Intel MPI obeys its own variable before libfabric's, so one that a login sets would choose the route. */
    private static void repeatProviderForIntelMpi(Site site, Map<String, String> environment) {
        String provider = environment.get("FI_PROVIDER");
        if (provider != null
                && environment.containsKey("I_MPI_FABRICS")
                && !site.machine().environment().containsKey("I_MPI_OFI_PROVIDER")) {
            environment.putIfAbsent("I_MPI_OFI_PROVIDER", provider);
        }
    }

    private Map<String, String> librarySettings(Site site, Workload workload) {
        LibrarySettings onPath = new LibrarySettings(path, site.member());
        return switch (workload.library()) {
            case MPI -> mpi(site, onPath, workload.gpuMemory());
            case UCX -> withMpiForStartUp(site, onPath.ucx(workload.gpuMemory()));
            case NCCL -> withMpiForStartUp(site, onPath.nccl());
            case NONE -> Map.of();
        };
    }

    /** Where another library moves the data, MPI only brings the ranks together, which any build can do over TCP. */
    private static Map<String, String> withMpiForStartUp(Site site, Map<String, String> settings) {
        NetworkPath control = new PathFinder(List.of(site.member())).find(PathDefinition.of(PathDefinition.Base.TCP));
        Map<String, String> all = new TreeMap<>(mpi(site, new LibrarySettings(control, site.member()), false));
        // Its choice of provider must not pass for the data's route in the log.
        all.remove("I_MPI_DEBUG");
        all.putAll(settings);
        return all;
    }

    private static Map<String, String> mpi(Site site, LibrarySettings settings, boolean gpuMemory) {
        return site.software()
                .mpi()
                .map(mpi -> switch (mpi.flavour()) {
                    case OPEN_MPI -> settings.openMpi(gpuMemory);
                    case INTEL_MPI -> settings.intelMpi(gpuMemory);
                })
                .orElse(Map.of());
    }
}
