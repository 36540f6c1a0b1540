package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Saved outputs: {@code lab/...} are ours, and {@code field/...} other people's, which may be absent. */
final class Samples {
    static final Path LAB = Project.ROOT.resolve("runner/bench/src/test/resources/samples/lab");

    /** By how a sample's name starts. */
    private static final Map<String, String> TOOLS = Map.of(
            "imb",
            "imb",
            "ucx-",
            "ucx_perftest",
            "ucx_perftest",
            "ucx_perftest",
            "rapidsmpf",
            "shuffle",
            "cudf-polars",
            "pdsh",
            "osu",
            "osu",
            "nccl-tests",
            "nccl-tests",
            "perftest",
            "perftest",
            "iperf3",
            "iperf3");

    record Saved(String tool, String name, String text) {
        ParsedOutput parse(String changed) {
            return Tools.named(tool).reader().read(changed, ParseHints.NONE);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private Samples() {}

    static String read(String name) {
        return read((name.startsWith("lab/") ? LAB : Project.fieldSamples())
                .resolve(name.substring(name.indexOf('/') + 1)));
    }

    static ParsedOutput parse(String tool, String name) {
        return Tools.named(tool).reader().read(read(name), ParseHints.NONE);
    }

    /** The lab's outputs of every tool, and the field's where they are present. */
    static List<Saved> all() {
        try {
            return Stream.concat(in(LAB).stream(), in(Project.fieldSamples()).stream())
                    .toList();
        } catch (TestAbortedException absent) {
            return in(LAB);
        }
    }

    static List<Saved> in(Path folder) {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .sorted()
                    .flatMap(file -> TOOLS.entrySet().stream()
                            .filter(tool -> folder.relativize(file).toString().startsWith(tool.getKey()))
                            .map(tool -> new Saved(
                                    tool.getValue(), folder.relativize(file).toString(), read(file))))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
