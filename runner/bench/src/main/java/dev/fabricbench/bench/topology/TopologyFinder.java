package dev.fabricbench.bench.topology;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.settings.FabricSettings;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers the leaves of a step's hosts from their variables, the files that those name, and Slurm. */
final class TopologyFinder {
    private static final List<String> SHOW_TOPOLOGY = List.of("scontrol", "show", "topology");
    private static final Duration SLURM_LIMIT = Duration.ofSeconds(30);

    private final List<ProbedHost> hosts;
    private final Cancellation cancellation;
    private final Map<String, Cabling> files = new HashMap<>();
    private final Set<String> filesWithAHost = new LinkedHashSet<>();
    private final List<String> gaps = new ArrayList<>();

    TopologyFinder(List<ProbedHost> hosts, Cancellation cancellation) {
        this.hosts = hosts;
        this.cancellation = cancellation;
    }

    Topology find() {
        Optional<Cabling> job = hosts.stream()
                .filter(host -> host.remote().settings().slurm().isPresent())
                .filter(host -> settings(host).leafSwitch().isEmpty()
                        && settings(host).topology().isEmpty())
                .findFirst()
                .flatMap(this::askSlurm);
        Map<String, Map<String, String>> leaves = new HashMap<>();
        hosts.forEach(host -> leaves.put(host.name(), leavesOf(host, job)));
        files.keySet().stream()
                .filter(file -> !filesWithAHost.contains(file))
                .findFirst()
                .ifPresent(this::refuse);
        if (leaves.values().stream().anyMatch(known -> !known.isEmpty())) {
            noteUnknown(leaves);
        }
        return new KnownLeaves(leaves, List.copyOf(gaps));
    }

    private Map<String, String> leavesOf(ProbedHost host, Optional<Cabling> job) {
        HostLeaves own = new HostLeaves(host);
        FabricSettings settings = settings(host);
        if (settings.leafSwitch().isPresent()) {
            return own.named(settings.leafSwitch().get());
        }
        if (settings.topology().isEmpty()) {
            return job.map(own::in).orElse(Map.of());
        }
        String file = settings.topology().get();
        Map<String, String> leaves = own.in(files.computeIfAbsent(file, TopologyFile::read));
        // With others named by fabric_switch, this may be just the one node that the file lacks.
        if (!leaves.isEmpty()
                || hosts.stream()
                        .map(TopologyFinder::settings)
                        .anyMatch(other -> other.leafSwitch().isPresent())) {
            filesWithAHost.add(file);
        }
        return leaves;
    }

    /** Nobody asked for Slurm's topology, so trouble with it is a gap and no error. Without a plug-in it is empty. */
    private Optional<Cabling> askSlurm(ProbedHost host) {
        String trouble;
        try {
            CommandResult result =
                    host.remote().run(Command.program(SHOW_TOPOLOGY).withTimeout(SLURM_LIMIT), cancellation);
            if (result.succeeded()) {
                List<String> lines = result.stdout()
                        .text()
                        .lines()
                        .map(String::strip)
                        .filter(SlurmTopology::recognises)
                        .toList();
                return Optional.of(SlurmTopology.read(lines, "its output"));
            }
            trouble = result.stderr().tail(200).strip();
        } catch (ProblemException | CommandTimeoutException | UnreachableException e) {
            trouble = String.valueOf(e.getMessage());
        }
        gaps.add("The switches are unknown, because `" + String.join(" ", SHOW_TOPOLOGY) + "` failed on " + host.name()
                + " (" + Words.plain(trouble) + "). Name them with fabric_topology.");
        return Optional.empty();
    }

    private void refuse(String file) {
        throw ProblemException.invalid(
                Location.of(file),
                "none of " + Words.names(hosts.stream().map(ProbedHost::name).toList())
                        + " is in this file, by its name or by an adapter's GUID. Check that fabric_topology describes"
                        + " this cluster.");
    }

    private void noteUnknown(Map<String, Map<String, String>> leaves) {
        List<String> unknown = new ArrayList<>();
        for (ProbedHost host : hosts) {
            Map<String, String> known = leaves.getOrDefault(host.name(), Map.of());
            if (known.isEmpty()) {
                unknown.add(host.name());
            } else {
                new HostLeaves(host)
                        .rails().stream()
                                .filter(rail -> !known.containsKey(rail.name()))
                                .forEach(rail -> unknown.add(host.name() + " " + rail.name()));
            }
        }
        if (!unknown.isEmpty()) {
            gaps.add("The leaf switch of " + Words.names(unknown)
                    + " is unknown, so a slow switch could not be told from slow nodes there.");
        }
    }

    private static FabricSettings settings(ProbedHost host) {
        return host.remote().settings().fabric();
    }
}
