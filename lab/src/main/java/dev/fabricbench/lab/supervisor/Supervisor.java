package dev.fabricbench.lab.supervisor;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.lab.Deadline;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.lab.SupervisorCommand;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Process 1 of a lab. It prints the nodes' ports once they have booted, then admits SSH clients until it is killed. */
public final class Supervisor {
    private Supervisor() {}

    public static void main(String[] arguments) {
        SupervisorCommand command = SupervisorCommand.read(List.of(arguments));
        if (command.endsWithOwner()) {
            new Thread(Supervisor::endWithOwner).start();
        }
        new Thread(Supervisor::endAtDeadline).start();
        try {
            supervise(command.spec());
        } catch (IOException | RuntimeException e) {
            System.err.println(e.getMessage());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void supervise(LabSpec spec) throws IOException {
        Switch networkSwitch = Switch.create(spec);
        List<NodeLifecycle> machines = spec.nodes().stream()
                .map(node -> new NodeLifecycle(spec, node, networkSwitch))
                .toList();
        machines.parallelStream().forEach(NodeLifecycle::boot);

        SshPortListener doors = new SshPortListener();
        List<Integer> ports = new ArrayList<>();
        for (NodeLifecycle machine : machines) {
            ports.add(doors.open(machine));
        }
        System.out.println(ports.stream().map(String::valueOf).collect(joining(" ")));
        doors.serve();
    }

    private static void endAtDeadline() {
        Deadline.await();
        Runtime.getRuntime().halt(0);
    }

    /** The owner holds the other end of standard input, which the kernel closes even after a SIGKILL. */
    private static void endWithOwner() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println(e.getMessage());
        }
        Runtime.getRuntime().halt(0);
    }
}
