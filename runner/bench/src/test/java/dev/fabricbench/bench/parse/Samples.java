package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.toMap;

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

/** Saved outputs: {@code lab/...} and {@code made/...} are ours; {@code field/...} are other people's, and may be absent. */
final class Samples {
    static final Path LAB = Project.ROOT.resolve("runner/bench/src/test/resources/samples/lab");

    private static final Path MADE = LAB.resolveSibling("made");

    /** By how a sample's name starts. */
    private static final Map<String, String> TOOLS = Stream.concat(
                    Tools.names().stream().map(name -> Map.entry(name, name)),
                    Map.of("ucx-", "ucx_perftest", "rapidsmpf", "shuffle", "cudf-polars", "pdsh").entrySet().stream())
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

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
        return read(name.startsWith("field/") ? Project.fieldSamples().resolveSibling(name) : LAB.resolveSibling(name));
    }

    static ParsedOutput parse(String tool, String name) {
        return Tools.named(tool).reader().read(read(name), ParseHints.NONE);
    }

    static List<Saved> ours() {
        return Stream.concat(in(LAB).stream(), in(MADE).stream()).toList();
    }

    /** Our outputs of every tool, and the field's where they are present. */
    static List<Saved> all() {
        try {
            return Stream.concat(ours().stream(), in(Project.fieldSamples()).stream())
                    .toList();
        } catch (TestAbortedException absent) {
            return ours();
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
