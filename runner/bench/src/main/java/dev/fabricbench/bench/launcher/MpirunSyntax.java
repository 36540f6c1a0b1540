package dev.fabricbench.bench.launcher;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.locate.Mpi;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** How one flavour's {@code mpirun} is told where ranks go. */
record MpirunSyntax(Mpi.Flavour flavour, Placement placement, boolean binds, RankStarter starter) {
    /** The options for the whole job. */
    List<String> options() {
        List<String> words = new ArrayList<>();
        switch (flavour) {
            case OPEN_MPI -> {
                words.addAll(List.of("--allow-run-as-root", "--bind-to", binds ? "core" : "none"));
                words.addAll(starter.mpirunOptions(flavour));
                controlInterface().ifPresent(name -> words.addAll(List.of("--mca", "oob_tcp_if_include", name)));
                if (addresses(placement.benchmarkHosts(), "").contains(".")) {
                    // Before version 5 it would drop the domain, and log in to a name that nobody has checked.
                    words.addAll(List.of("--mca", "orte_keep_fqdn_hostnames", "1"));
                }
            }
            case INTEL_MPI -> {
                words.addAll(starter.mpirunOptions(flavour));
                words.addAll(List.of("-genv", "I_MPI_PIN", binds ? "1" : "0"));
                words.addAll(
                        List.of("-iface", placement.first().probed().control().name()));
            }
        }
        return words;
    }

    /** The options for a group of hosts that run the same command, which may be the whole job. */
    List<String> ranksOn(List<BenchmarkHost> hosts, boolean whole) {
        int perNode = placement.ranksPerNode();
        String ranks = Integer.toString(hosts.size() * perNode);
        List<String> words = new ArrayList<>();
        switch (flavour) {
            case OPEN_MPI -> {
                words.addAll(List.of("--host", addresses(hosts, ":" + perNode), "-n", ranks));
                // Intel MPI hands on its whole environment, and Open MPI only what is named.
                Set<String> names = new TreeSet<>(Set.of(LaunchPlan.MARK));
                names.addAll(placement.first().software().environment().keySet());
                names.addAll(placement.first().remote().environment().keySet());
                names.forEach(name -> words.addAll(List.of("-x", name)));
            }
            case INTEL_MPI -> {
                if (whole) {
                    words.addAll(List.of("-hosts", addresses(hosts, ""), "-ppn", Integer.toString(perNode)));
                } else {
                    words.addAll(List.of("-host", addresses(hosts, "")));
                }
                words.addAll(List.of("-n", ranks));
            }
        }
        return words;
    }

    /** Whether the hosts can be named together in one part of the command. */
    boolean namesSeveralHostsInAPart() {
        return flavour == Mpi.Flavour.OPEN_MPI;
    }

    /** Keeps the daemons' own traffic off the fabric, where all nodes call the interface the same. */
    private Optional<String> controlInterface() {
        List<String> names = placement.benchmarkHosts().stream()
                .map(host -> host.probed().control().name())
                .distinct()
                .toList();
        boolean siteExcludes = placement.benchmarkHosts().stream()
                .flatMap(host -> host.software().mpi().stream())
                .anyMatch(mpi -> mpi.excluding().contains("oob"));
        return names.size() == 1 && !siteExcludes ? Optional.of(names.get(0)) : Optional.empty();
    }

    private String addresses(List<BenchmarkHost> hosts, String suffix) {
        return hosts.stream().map(host -> starter.name(host) + suffix).collect(joining(","));
    }
}
