package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.Mpirun;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.tool.Placeholders;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Ranks under MPI.
 *
 * @param library what moves the data; unless it is MPI, that only brings the ranks together
 * @param bindsToCores off unless asked for, because a rank's threads would share its one core
 */
public record MpiStartup(Workload.Library library, boolean bindsToCores) implements Startup {
    private static final HelperScript CHECK = HelperScript.of(MpiStartup.class, "check-mpi.sh");
    public static final String NAME = "mpi";

    @Override
    public LaunchPlan plan(Workload workload, Placement placement) {
        Placeholders values = new Placeholders(PathAddresses.ofLaunch(placement));
        List<String> arguments = values.fill(workload.arguments());
        arguments.stream()
                .flatMap(Placeholders::namesIn)
                .filter(List.of("rank", "address", "device")::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw ToolArguments.mistake("under MPI all ranks get the same arguments, so there is no {" + name
                            + "}. Use launcher: each-host.");
                });
        return new Mpirun(bindsToCores)
                .plan(workload.withArguments(arguments), placement)
                .precededBy(checks(placement.first()));
    }

    /** Under another MPI's mpirun every rank runs alone, as a job of one, and reports a figure all the same. */
    private static List<HostCommand> checks(BenchmarkHost host) {
        Software software = host.software();
        Mpi mpi = software.mpi().orElseThrow();
        return software.prefix().isEmpty()
                ? List.of(new HostCommand(
                        host.name(),
                        Map.of(),
                        CHECK.words(software.program(), mpi.flavour().name(), mpi.mpirun())))
                : List.of();
    }

    @Override
    public void prepare(Placement placement, List<ProbedHost> hosts, Cancellation cancellation) {
        new Mpirun().prepare(placement, hosts, cancellation);
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                "launcher", NAME,
                "library", library.name().toLowerCase(Locale.ROOT),
                "bind_to_cores", Boolean.toString(bindsToCores));
    }
}
