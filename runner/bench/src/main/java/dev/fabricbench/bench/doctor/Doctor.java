package dev.fabricbench.bench.doctor;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.FactCollector;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Examines all nodes at once. One that cannot be examined is a finding, and the others are examined without it. */
public final class Doctor {
    private final Map<String, Finding> losses = new ConcurrentHashMap<>();
    private final Set<String> unreachable = ConcurrentHashMap.newKeySet();

    private Doctor() {}

    public static DoctorResult examine(List<RemoteHost> remotes, Cancellation cancellation) {
        return new Doctor().examine(remotes, new FactCollector(cancellation));
    }

    private DoctorResult examine(List<RemoteHost> remotes, FactCollector surveyor) {
        List<HostFacts> inspected =
                present(Parallel.map(remotes, remote -> attempt(remote, () -> surveyor.inspect(remote))));
        List<HostFacts> nodes = present(Parallel.map(
                inspected, node -> attempt(node.remote(), () -> surveyor.reachOut(node, inspected, true))));
        List<String> hosts = remotes.stream().map(RemoteHost::name).toList();
        return DoctorResult.of(
                new ClusterFacts(nodes),
                hosts.stream()
                        .flatMap(host -> Stream.ofNullable(losses.get(host)))
                        .toList(),
                hosts.stream().filter(unreachable::contains).toList());
    }

    private Optional<HostFacts> attempt(RemoteHost remote, Supplier<HostFacts> look) {
        try {
            return Optional.of(look.get());
        } catch (UnreachableException e) {
            unreachable.add(remote.name());
            lose(
                    remote,
                    e.reason(),
                    Finding.error(
                            "node-unreachable", "The node cannot be reached, so nothing was checked on it.", e.fix()));
        } catch (ProblemException | CommandTimeoutException e) {
            lose(
                    remote,
                    String.valueOf(e.getMessage()),
                    Finding.error(
                            "node-unexamined",
                            "The node could not be examined.",
                            "Mend what is named. If a command hung, look for a stuck driver or file system in dmesg."));
        }
        return Optional.empty();
    }

    private void lose(RemoteHost remote, String reason, Finding finding) {
        losses.put(
                remote.name(),
                finding.onHosts(List.of(remote.name()))
                        .comparing("an answer", "none")
                        .shownBy(List.of(reason)));
    }

    private static List<HostFacts> present(List<Optional<HostFacts>> nodes) {
        return nodes.stream().flatMap(Optional::stream).toList();
    }
}
