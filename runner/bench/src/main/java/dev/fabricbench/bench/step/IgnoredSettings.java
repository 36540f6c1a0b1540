package dev.fabricbench.bench.step;

import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.bench.matrix.Matrix;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.tool.custom.Custom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a matrix's variables that belong to a library which the launches do not use. */
final class IgnoredSettings {
    private static final List<String> PROVIDERS = List.of("tcp", "verbs", "efa", "mlx", "psm2", "psm3", "opx");
    private static final Pattern OF_UCX_VERBS = Pattern.compile("UCX_(IB|RC|DC|UD|SRD)_.*");

    private final LaunchSpec spec;
    private final Map<String, String> environment = new HashMap<>();

    private IgnoredSettings(LaunchSpec spec) {
        this.spec = spec;
        BenchmarkHost host = spec.placement().first();
        environment.putAll(host.remote().environment());
        environment.putAll(spec.placement().environment(host, spec.workload()));
    }

    /** One warning for each variable and path, where every combination ignores it. */
    static List<Finding> in(Matrix matrix, List<LaunchSpec> specs) {
        Map<String, List<IgnoredSettings>> byPath = new LinkedHashMap<>();
        specs.forEach(spec -> byPath.computeIfAbsent(spec.placement().path().name(), first -> new ArrayList<>())
                .add(new IgnoredSettings(spec)));
        List<Finding> findings = new ArrayList<>();
        byPath.forEach(
                (path, launches) -> matrix.values().keySet().stream()
                        .filter(name -> launches.stream()
                                .allMatch(launch -> launch.whyIgnored(name).isPresent()))
                        .forEach(
                                name -> findings.add(
                                        Finding.warning(
                                                "setting-ignored",
                                                name + " has no effect on the path " + path + ", because "
                                                        + launches.get(0)
                                                                .whyIgnored(name)
                                                                .orElseThrow() + ".",
                                                "Its values will differ only by chance there. Remove it from the matrix, or leave the path out."))));
        return findings;
    }

    private Optional<String> whyIgnored(String name) {
        // A program of the user's may call NCCL whatever else it uses, and without a launcher any library.
        boolean own = spec.tool() instanceof Custom;
        if (name.startsWith("NCCL_")) {
            return because(!own && spec.workload().library() != Workload.Library.NCCL, doesNotUse("NCCL"));
        }
        return switch (spec.workload().library()) {
            case MPI -> underMpi(name);
            case UCX ->
                name.startsWith("FI_")
                        ? Optional.of("UCX moves the data")
                        : ofUcx(name).or(() -> ofOtherMpi(name));
            case NCCL -> ofOtherMpi(name);
            case NONE -> because(!own && name.matches("(UCX|FI|OMPI|I_MPI)_.*"), doesNotUse("that library"));
        };
    }

    private Optional<String> underMpi(String name) {
        boolean intel = flavour().equals(Optional.of(Mpi.Flavour.INTEL_MPI));
        String provider = environment.getOrDefault("I_MPI_OFI_PROVIDER", environment.getOrDefault("FI_PROVIDER", ""));
        String pml = environment.getOrDefault("OMPI_MCA_pml", "");
        String route = intel || pml.equals("cm")
                ? (intel ? "Intel MPI" : "Open MPI") + " uses libfabric's " + provider + " provider"
                : "Open MPI uses " + (pml.equals("ucx") ? "UCX" : "its own transports (ob1)");
        if (name.startsWith("UCX_")) {
            boolean withoutUcx = intel ? !provider.equals("mlx") : pml.equals("ob1") || pml.equals("cm");
            return because(withoutUcx, route).or(() -> ofUcx(name));
        }
        if (name.startsWith("FI_")) {
            boolean ofOtherProvider = PROVIDERS.stream()
                    .anyMatch(other ->
                            name.startsWith("FI_" + other.toUpperCase(Locale.ROOT) + "_") && !provider.contains(other));
            return because(ofOtherProvider || (!intel && (pml.equals("ob1") || pml.equals("ucx"))), route);
        }
        return because(!intel && name.startsWith("OMPI_MCA_btl_tcp_") && !pml.equals("ob1"), route)
                .or(() -> ofOtherMpi(name));
    }

    private Optional<String> ofUcx(String name) {
        return because(
                spec.placement().path().transport() == Transport.Kind.TCP
                        && OF_UCX_VERBS.matcher(name).matches(),
                "UCX runs over TCP");
    }

    private Optional<String> ofOtherMpi(String name) {
        return because(
                        name.startsWith("I_MPI_") && !flavour().equals(Optional.of(Mpi.Flavour.INTEL_MPI)),
                        "Intel MPI is not in use")
                .or(() -> because(
                        name.startsWith("OMPI_") && !flavour().equals(Optional.of(Mpi.Flavour.OPEN_MPI)),
                        "Open MPI is not in use"));
    }

    private Optional<Mpi.Flavour> flavour() {
        return spec.placement().first().software().mpi().map(Mpi::flavour);
    }

    private String doesNotUse(String library) {
        return spec.tool().name() + " does not use " + library;
    }

    private static Optional<String> because(boolean ignored, String reason) {
        return ignored ? Optional.of(reason) : Optional.empty();
    }
}
