package dev.fabricbench.bench.doctor.facts;

import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.Listing;
import dev.fabricbench.bench.fabric.Machine;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.Tools;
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
public record Surveyor(Cancellation cancellation) {
    private static final Script INSPECT =
            Script.resource(Surveyor.class, "/dev/fabricbench/bench/fabric/listing.sh", "inspect.sh");
    private static final Program MPIRUN = new Program("mpirun", "mpirun_path", true, "install an MPI");

    /** Everything about one node. */
    public NodeState inspect(Machine machine) {
        Hardware hardware = Hardware.probe(machine, cancellation);
        Optional<Software> imb = locate(program("imb"), machine);
        Optional<Software> ucx = locate(program("ucx_perftest"), machine);
        Map<String, Optional<Software>> programs = Map.of(
                "IMB-MPI1",
                imb,
                "ucx_perftest",
                ucx,
                "mpirun",
                imb.or(() -> locate(MPIRUN, machine)).map(Surveyor::itsMpirun));
        boolean hasEfa = hardware.ports().stream().anyMatch(port -> port.kind() == RdmaPort.Kind.EFA);
        Listing facts = facts(
                machine, ucx.map(Software::environment).orElse(Map.of()), hasEfa ? "details ucx efa" : "details ucx");
        return new NodeState(
                machine, hardware, facts, programs, List.of(facts.under("ucx").entries()), Reach.UNTRIED);
    }

    /**
     * What can be learnt in a moment of a node that a benchmark has looked at already.
     *
     * @param ucxSettings for each path on which the benchmark uses UCX, the variables that it adds to a login's
     * @param namesTransports whether the user has a say in those that name transports
     */
    public NodeState glance(Site site, List<Map<String, String>> ucxSettings, boolean namesTransports) {
        Software software = site.software();
        Listing facts = facts(site.machine(), software.environment(), namesTransports ? "ucx" : "");
        List<Map<String, String>> effective = new ArrayList<>();
        for (Map<String, String> added : ucxSettings) {
            Map<String, String> all = new HashMap<>(facts.under("ucx").entries());
            all.putAll(added);
            effective.add(all);
        }
        Map<String, Optional<Software>> programs =
                software.mpi().isPresent() ? Map.of("mpirun", Optional.of(itsMpirun(software))) : Map.of();
        return new NodeState(site.machine(), site.member().hardware(), facts, programs, effective, Reach.UNTRIED);
    }

    /** One of the nodes, with what came of its tries of the others. Only a thorough look logs in and resolves names. */
    public NodeState reachOut(NodeState node, List<NodeState> nodes, boolean thorough) {
        int place = nodes.stream().map(NodeState::name).toList().indexOf(node.name());
        return nodes.size() < 2 ? node : node.with(new Itinerary(nodes, place, thorough).travel(cancellation));
    }

    private Listing facts(Machine machine, Map<String, String> environment, String parts) {
        Command inspect = INSPECT.call(
                        machine.sysfs(),
                        machine.variable("fabric_procfs").orElse("/proc"),
                        machine.variable("cluster_ssh_hostlist").orElse("~/hostlist.txt"),
                        machine.isManaged() ? parts + " keys" : parts)
                .withEnvironment(environment);
        return Listing.parse(machine.ask("inspect the node", inspect, cancellation));
    }

    private Optional<Software> locate(Program program, Machine machine) {
        try {
            return Optional.of(Software.locate(program, machine, cancellation));
        } catch (ProblemException notFound) {
            return Optional.empty();
        }
    }

    private static Program program(String tool) {
        return Tools.named(tool).program(new ToolArguments(List.of()));
    }

    private static Software itsMpirun(Software software) {
        return new Software(software.mpi().orElseThrow().mpirun(), software.mpi(), software.environment());
    }
}
