package dev.fabricbench.lab.supervisor;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.lab.LinkRate;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Process 1 of a lab. It prints the nodes' ports once they have booted, then admits SSH clients until it is killed. */
public final class Supervisor {
    private static final List<String> SMALL_JVM =
            List.of("-Xmx64m", "-Xms8m", "-Xss256k", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

    private Supervisor() {}

    /** The command that runs {@link #main} in a lab's state folder. */
    public static List<String> command(LabSpec spec, boolean endsWithOwner) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(SMALL_JVM);
        command.addAll(SocketRedirect.JVM_OPTIONS);
        command.addAll(List.of("-cp", "classes", Supervisor.class.getName()));
        Stream.of(endsWithOwner, spec.nodeCount(), spec.fabricInterfaces(), spec.realUsers(), spec.sharedHome())
                .map(String::valueOf)
                .forEach(command::add);
        spec.rates().stream().map(LinkRate::toString).forEach(command::add);
        return List.copyOf(command);
    }

    public static void main(String[] arguments) {
        if (Boolean.parseBoolean(arguments[0])) {
            new Thread(Supervisor::endWithOwner).start();
        }
        new Thread(Supervisor::endAtDeadline).start();
        LabSpec spec = new LabSpec(
                Integer.parseInt(arguments[1]),
                Integer.parseInt(arguments[2]),
                Stream.of(arguments).skip(5).map(LinkRate::parse).toList(),
                Boolean.parseBoolean(arguments[3]),
                Boolean.parseBoolean(arguments[4]),
                List.of());
        try {
            supervise(spec);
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
