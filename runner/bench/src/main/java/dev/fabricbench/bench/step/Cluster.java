package dev.fabricbench.bench.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.Machine;
import dev.fabricbench.bench.fabric.Member;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.locate.Mpi;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.results.Node;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The hosts of a step, with their hardware and the tool's software. */
public record Cluster(Map<String, Site> sites) {
    /** Looks at all the machines, and changes nothing on them. */
    static Cluster of(List<Member> members, Program program, Cancellation cancellation) {
        Map<String, Site> sites = new LinkedHashMap<>();
        Parallel.map(members, member -> new Site(member, Software.locate(program, member.machine(), cancellation)))
                .forEach(site -> sites.put(site.name(), site));
        if (sites.values().stream()
                        .map(site -> site.software().mpi().map(Mpi::flavour))
                        .distinct()
                        .count()
                > 1) {
            throw ProblemException.taskFailed("the nodes have different kinds of MPI: "
                    + sites.values().stream()
                            .map(site -> site.software().mpi().orElseThrow().mpirun() + " on " + site.name())
                            .collect(joining(", "))
                    + ". Choose one with mpi_home.");
        }
        return new Cluster(Collections.unmodifiableMap(sites));
    }

    public Site site(String host) {
        return requireNonNull(sites.get(host), host);
    }

    public List<String> hosts() {
        return List.copyOf(sites.keySet());
    }

    /** The nodes as the results describe them. */
    List<Node> describe() {
        return sites.values().stream().map(Cluster::describe).toList();
    }

    private static Node describe(Site site) {
        Machine machine = site.machine();
        Map<String, String> versions = new TreeMap<>(site.member().hardware().versions());
        site.software().mpi().ifPresent(mpi -> versions.put("mpi", mpi.version()));
        versions.putAll(site.software().versions());
        return new Node(
                site.name(),
                machine.variable("target").orElse(null),
                machine.variable("size").orElse(null),
                machine.variable("region").orElse(null),
                machine.variable("instance_id").orElse(site.member().hardware().hostname()),
                versions);
    }
}
