package dev.fabricbench.bench.doctor;

import dev.fabricbench.bench.doctor.facts.NodeState;
import dev.fabricbench.bench.doctor.facts.Survey;
import dev.fabricbench.bench.doctor.facts.Surveyor;
import dev.fabricbench.bench.fabric.Machine;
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

    public static Diagnosis examine(List<Machine> machines, Cancellation cancellation) {
        return new Doctor().examine(machines, new Surveyor(cancellation));
    }

    private Diagnosis examine(List<Machine> machines, Surveyor surveyor) {
        List<NodeState> inspected =
                present(Parallel.map(machines, machine -> attempt(machine, () -> surveyor.inspect(machine))));
        List<NodeState> nodes = present(Parallel.map(
                inspected, node -> attempt(node.machine(), () -> surveyor.reachOut(node, inspected, true))));
        List<String> hosts = machines.stream().map(Machine::name).toList();
        return Diagnosis.of(
                new Survey(nodes),
                hosts.stream()
                        .flatMap(host -> Stream.ofNullable(losses.get(host)))
                        .toList(),
                hosts.stream().filter(unreachable::contains).toList());
    }

    private Optional<NodeState> attempt(Machine machine, Supplier<NodeState> look) {
        try {
            return Optional.of(look.get());
        } catch (UnreachableException e) {
            unreachable.add(machine.name());
            lose(
                    machine,
                    e.reason(),
                    Finding.error(
                            "node-unreachable", "The node cannot be reached, so nothing was checked on it.", e.fix()));
        } catch (ProblemException | CommandTimeoutException e) {
            lose(
                    machine,
                    String.valueOf(e.getMessage()),
                    Finding.error(
                            "node-unexamined",
                            "The node could not be examined.",
                            "Mend what is named. If a command hung, look for a stuck driver or file system in dmesg."));
        }
        return Optional.empty();
    }

    private void lose(Machine machine, String reason, Finding finding) {
        losses.put(
                machine.name(),
                finding.onHosts(List.of(machine.name()))
                        .comparing("an answer", "none")
                        .shownBy(List.of(reason)));
    }

    private static List<NodeState> present(List<Optional<NodeState>> nodes) {
        return nodes.stream().flatMap(Optional::stream).toList();
    }
}
