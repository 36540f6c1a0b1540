package dev.fabricbench.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Places in the checkout under test. Tests run in their module's folder. */
public final class Project {
    public static final Path ROOT = Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
            .filter(folder -> Files.exists(folder.resolve("Pulumi.yaml")))
            .findFirst()
            .orElseThrow();
    public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    public static final Path RUNNER_JAR = ROOT.resolve("runner.jar");

    private Project() {}

    /** The command {@code java -jar runner.jar ARGUMENTS}, run in the project's root. */
    public static Exec runner(Object... arguments) {
        return Exec.of(JAVA, "-XX:TieredStopAtLevel=1", "-jar", RUNNER_JAR)
                .arguments(arguments)
                .directory(ROOT);
    }

    /** Other people's published outputs, which are not ours to ship. Skips the test where they are absent. */
    public static Path fieldSamples() {
        Path samples = ROOT.resolveSibling("shared/samples/field");
        assumeTrue(Files.isDirectory(samples), "../shared/samples/field is absent");
        return samples;
    }
}
