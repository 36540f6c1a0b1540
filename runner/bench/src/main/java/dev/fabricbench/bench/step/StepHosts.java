package dev.fabricbench.bench.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The hosts of a step, with their hardware and the tool's software. */
public record StepHosts(Map<String, BenchmarkHost> benchmarkHosts) {
    /** Looks at all the machines, and changes nothing on them. */
    static StepHosts of(List<ProbedHost> hosts, Program program, Cancellation cancellation) {
        return of(Parallel.map(
                hosts, probed -> new BenchmarkHost(probed, Software.locate(program, probed.remote(), cancellation))));
    }

    static StepHosts of(List<BenchmarkHost> hosts) {
        Map<String, BenchmarkHost> benchmarkHosts = new LinkedHashMap<>();
        hosts.forEach(host -> benchmarkHosts.put(host.name(), host));
        if (benchmarkHosts.values().stream()
                        .map(benchmarkHost -> benchmarkHost.software().mpi().map(Mpi::flavour))
                        .distinct()
                        .count()
                > 1) {
            throw ProblemException.failed("the nodes have different kinds of MPI: "
                    + benchmarkHosts.values().stream()
                            .map(benchmarkHost ->
                                    benchmarkHost.software().mpi().orElseThrow().mpirun() + " on "
                                            + benchmarkHost.name())
                            .collect(joining(", "))
                    + ". Choose one with mpi_home.");
        }
        return new StepHosts(Collections.unmodifiableMap(benchmarkHosts));
    }

    public BenchmarkHost benchmarkHost(String host) {
        return requireNonNull(benchmarkHosts.get(host), host);
    }

    public List<String> hosts() {
        return List.copyOf(benchmarkHosts.keySet());
    }

    /** The nodes as the results describe them. */
    List<HostRecord> describe() {
        return benchmarkHosts.values().stream().map(StepHosts::describe).toList();
    }

    private static HostRecord describe(BenchmarkHost benchmarkHost) {
        RemoteHost remote = benchmarkHost.remote();
        Map<String, String> versions =
                new TreeMap<>(benchmarkHost.probed().hardware().versions());
        benchmarkHost.software().mpi().ifPresent(mpi -> versions.put("mpi", mpi.version()));
        versions.putAll(benchmarkHost.software().versions());
        return new HostRecord(
                benchmarkHost.name(),
                remote.settings().target().orElse(null),
                remote.settings().size().orElse(null),
                remote.settings().region().orElse(null),
                remote.settings()
                        .instanceId()
                        .orElse(benchmarkHost.probed().hardware().hostname()),
                versions,
                linkRates(benchmarkHost.probed().hardware()),
                benchmarkHost.probed().hardware().fabricPorts().stream()
                        .map(RdmaPort::describe)
                        .toList());
    }

    private static Map<String, Double> linkRates(Hardware hardware) {
        Map<String, Double> rates = new TreeMap<>();
        Stream.<Device>concat(hardware.fabricPorts().stream(), hardware.fabricInterfaces().stream())
                .forEach(device -> device.rate().ifPresent(rate -> rates.put(device.name(), rate)));
        return rates;
    }
}
