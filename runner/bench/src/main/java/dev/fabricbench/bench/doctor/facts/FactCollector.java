package dev.fabricbench.bench.doctor.facts;

import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks nodes what the checks need to know: first each about itself, then about its ways to the others. */
public record FactCollector(Cancellation cancellation) {
    private static final Script INSPECT =
            Script.resource(FactCollector.class, "/dev/fabricbench/bench/fabric/listing.sh", "gpus.sh", "inspect.sh");
    private static final Program MPIRUN = new Program("mpirun", "mpirun_path", true, "install an MPI");

    /** Everything about one node. */
    public HostFacts inspect(RemoteHost remote) {
        Hardware hardware = Hardware.probe(remote, cancellation);
        Optional<Software> imb = locate(program("imb"), remote);
        Optional<Software> ucx = locate(program("ucx_perftest"), remote);
        Map<String, String> facts =
                new HashMap<>(inspect(remote, ucx.map(Software::environment).orElse(Map.of()), parts(remote, hardware))
                        .entries());
        facts.put("program/IMB-MPI1", imb.map(Software::program).orElse(""));
        facts.put("program/ucx_perftest", ucx.map(Software::program).orElse(""));
        facts.put("program/mpirun", "");
        if (!hardware.fabricPorts().isEmpty()) {
            Counters.read(remote, cancellation)
                    .uncounted(hardware)
                    .forEach(port -> facts.put(port.folder() + "/uncounted", ""));
        }
        imb.or(() -> locate(MPIRUN, remote)).flatMap(Software::mpi).ifPresent(mpi -> facts.putAll(describe(mpi)));
        return HostFacts.ofLogin(remote.name(), remote.settings(), hardware, ProbeOutput.of(facts));
    }

    private static String parts(RemoteHost remote, Hardware hardware) {
        boolean hasEfa = hardware.ports().stream().anyMatch(port -> port.kind() == RdmaPort.Kind.EFA);
        return "details ucx" + (hasEfa ? " efa" : "") + (hardware.gpus() > 0 ? " gpu" : "")
                + (remote.settings().slurm().isPresent() ? " slurm" : "");
    }

    /**
     * What can be learnt in a moment of a node that a benchmark has looked at already.
     *
     * @param ucxSettings for each path on which the benchmark uses UCX, the variables that it adds to a login's
     * @param namesTransports whether the user has a say in those that name transports
     */
    public HostFacts glance(BenchmarkHost host, List<Map<String, String>> ucxSettings, boolean namesTransports) {
        Software software = host.software();
        ProbeOutput facts = inspect(host.remote(), software.environment(), namesTransports ? "ucx" : "");
        List<Map<String, String>> effective = new ArrayList<>();
        for (Map<String, String> added : ucxSettings) {
            Map<String, String> all = new HashMap<>(facts.under("ucx").entries());
            all.putAll(added);
            effective.add(all);
        }
        Map<String, String> all = new HashMap<>(facts.entries());
        software.mpi().ifPresent(mpi -> all.putAll(describe(mpi)));
        return new HostFacts(
                host.name(),
                host.remote().settings(),
                host.probed().hardware(),
                ProbeOutput.of(all),
                effective,
                Connectivity.UNTRIED);
    }

    /** One of the nodes, with what came of its tries of the others. Only a thorough look logs in and resolves names. */
    public HostFacts reachOut(RemoteHost host, List<HostFacts> nodes, boolean thorough) {
        int place = nodes.stream().map(HostFacts::name).toList().indexOf(host.name());
        HostFacts node = nodes.get(place);
        return nodes.size() < 2
                ? node
                : node.with(new ConnectivityProbe(nodes, place, thorough).travel(host, cancellation));
    }

    private ProbeOutput inspect(RemoteHost remote, Map<String, String> environment, String parts) {
        Command inspect = INSPECT.call(
                        remote.sysfs(),
                        remote.settings().fabric().procfs(),
                        remote.settings().hostList(),
                        remote.settings().software().root(),
                        remote.settings().managed() ? parts + " keys" : parts)
                .withEnvironment(environment);
        return ProbeOutput.parse(remote.ask("inspect the node", inspect, cancellation));
    }

    private Optional<Software> locate(Program program, RemoteHost remote) {
        try {
            return Optional.of(Software.locate(program, remote, cancellation));
        } catch (ProblemException notFound) {
            return Optional.empty();
        }
    }

    private static Program program(String tool) {
        return Tools.named(tool).program(new ToolArguments(List.of()));
    }

    private static Map<String, String> describe(Mpi mpi) {
        return Map.of("program/mpirun", mpi.mpirun(), "mpi_version", mpi.version());
    }
}
