package dev.fabricbench.bench.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.doctor.facts.FactCollector;
import dev.fabricbench.bench.doctor.facts.HostCapture;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Examines all nodes at once. One that cannot be examined is a finding, and the others are examined without it. */
public final class Doctor {
    private final Map<String, Finding> losses = new ConcurrentHashMap<>();

    private Doctor() {}

    public static DoctorResult examine(List<RemoteHost> hosts, Cancellation cancellation) {
        return capture(hosts, cancellation).examine();
    }

    public static Capture capture(List<RemoteHost> hosts, Cancellation cancellation) {
        return new Doctor().capture(hosts, new FactCollector(cancellation));
    }

    private Capture capture(List<RemoteHost> hosts, FactCollector collector) {
        Map<String, RemoteHost> byName = hosts.stream().collect(toMap(RemoteHost::name, host -> host));
        List<HostFacts> inspected = Parallel.map(hosts, host -> attempt(host, () -> collector.inspect(host))).stream()
                .flatMap(Optional::stream)
                .toList();
        List<HostCapture> captured = Parallel.map(inspected, node -> {
            RemoteHost host = requireNonNull(byName.get(node.name()));
            return HostCapture.of(attempt(host, () -> collector.reachOut(host, inspected, true))
                    .orElse(node));
        });
        return new Capture(
                Capture.FORMAT,
                captured,
                hosts.stream()
                        .flatMap(host -> Stream.ofNullable(losses.get(host.name())))
                        .toList());
    }

    private Optional<HostFacts> attempt(RemoteHost remote, Supplier<HostFacts> look) {
        try {
            return Optional.of(look.get());
        } catch (UnreachableException e) {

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
}
