package dev.fabricbench.lab;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command line of a lab's supervisor, which is a program of its own and runs in the lab's state folder. */
public record SupervisorCommand(LabSpec spec, boolean endsWithOwner) {
    private static final String MAIN_CLASS = "dev.fabricbench.lab.supervisor.Supervisor";
    private static final List<String> SMALL_JVM =
            List.of("-Xmx64m", "-Xms8m", "-Xss256k", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");
    private static final List<String> ACCESS_TO_SOCKETS =
            List.of("--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED");

    /** Reads the arguments that {@link #words} ends with. The shares are not among them, as scripts mount those. */
    public static SupervisorCommand read(List<String> arguments) {
        LabSpec spec = new LabSpec(
                Integer.parseInt(arguments.get(1)),
                Integer.parseInt(arguments.get(2)),
                arguments.stream().skip(6).map(LinkRate::parse).toList(),
                Boolean.parseBoolean(arguments.get(3)),
                Boolean.parseBoolean(arguments.get(4)),
                List.of(),
                Integer.parseInt(arguments.get(5)));
        return new SupervisorCommand(spec, Boolean.parseBoolean(arguments.get(0)));
    }

    List<String> words() {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(SMALL_JVM);
        words.addAll(ACCESS_TO_SOCKETS);
        words.addAll(List.of("-cp", "classes", MAIN_CLASS));
        Stream.of(
                        endsWithOwner,
                        spec.nodeCount(),
                        spec.fabricInterfaces(),
                        spec.realUsers(),
                        spec.sharedHome(),
                        spec.leafCount())
                .map(String::valueOf)
                .forEach(words::add);
        spec.rates().stream().map(LinkRate::toString).forEach(words::add);
        return List.copyOf(words);
    }
}
