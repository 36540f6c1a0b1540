package dev.fabricbench.cli.playbook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each case twice, and compares the exit code, the recap and the files with what ansible-core 2.20 gave. */
class ConformanceTest {
    private static final Path SUITES = Path.of("src/test/resources/conformance");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern RECAP_LINE = Pattern.compile("(?m)^(\\S+) +: +(ok=\\d+.*)$");
    private static final Pattern COUNTER = Pattern.compile("(\\w+)=(\\d+)");

    private Path scratch;
    private Path out;

    static List<Path> cases() throws IOException {
        try (Stream<Path> files = Files.walk(SUITES, 3)) {
            return files.filter(file -> file.endsWith("expected.json"))
                    .map(file -> SUITES.relativize(file.getParent()))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesAnsiblesResult(Path name, @TempDir Path folder) throws IOException {
        scratch = folder.toRealPath();
        out = Files.createDirectory(scratch.resolve("out"));
        Path work = copy(SUITES.resolve(name), scratch.resolve("case"));
        JsonNode expected =
                JSON.readTree(SUITES.resolve(name).resolve("expected.json").toFile());
        for (String run : List.of("first", "second")) {
            Cli cli = Cli.runWith(Map.of("CONFORMANCE_SITE", "lab-7"), arguments(work, run));
            JsonNode files = expected.get(run).get("files");
            String context = run + " run:\n" + cli.out() + cli.err();
            assertThat((Object) recap(cli.out()))
                    .as(context)
                    .isEqualTo(expected.get(run).get("recap"));
            assertThat(cli.exitCode())
                    .as(context)
                    .isEqualTo(expected.get(run).get("exit").asInt());
            assertThat((Object) snapshot())
                    .as(context)
                    .isEqualTo(files.isTextual() ? expected.get("first").get("files") : files);
        }
    }

    private List<Object> arguments(Path work, String run) throws IOException {
        Path inventory = work.resolve(Files.exists(work.resolve("inventory.ini")) ? "inventory.ini" : "inventory.yaml");
        List<Object> arguments =
                new ArrayList<>(List.of(work.resolve("playbook.yaml"), "-i", inventory, "-e", "out=" + out));
        if (Files.exists(work.resolve("args.json"))) {
            JsonNode more = JSON.readTree(work.resolve("args.json").toFile());
            more.path(more.has(run) ? run : "first")
                    .forEach(word -> arguments.add(word.asText().replace("{case}", work.toString())));
        }
        return arguments;
    }

    private static JsonNode recap(String output) {
        int start = output.lastIndexOf("\nPLAY RECAP");
        if (start < 0) {
            return JSON.nullNode();
        }
        ObjectNode recap = JSON.createObjectNode();
        RECAP_LINE.matcher(output.substring(start)).results().forEach(line -> {
            ObjectNode host = recap.putObject(line.group(1));
            COUNTER.matcher(line.group(2))
                    .results()
                    .forEach(counter -> host.put(counter.group(1), Integer.parseInt(counter.group(2))));
        });
        return recap;
    }

    private JsonNode snapshot() throws IOException {
        ObjectNode files = JSON.createObjectNode();
        try (Stream<Path> all = Files.walk(out)) {
            for (Path file : all.skip(1).sorted().toList()) {
                describe(file, files.putObject(out.relativize(file).toString()));
            }
        }
        return files;
    }

    private void describe(Path file, ObjectNode entry) throws IOException {
        if (Files.isSymbolicLink(file)) {
            entry.put("link", portable(Files.readSymbolicLink(file).toString()));
            return;
        }
        entry.put(
                "mode",
                String.format(
                        Locale.ROOT,
                        "%04o",
                        (int) Files.getAttribute(file, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 07777));
        if (Files.isDirectory(file)) {
            entry.put("directory", true);
            return;
        }
        String content = portable(new String(Files.readAllBytes(file), UTF_8));
        asJson(file, content).ifPresentOrElse(json -> entry.set("json", json), () -> entry.put("content", content));
    }

    private static Optional<JsonNode> asJson(Path file, String content) {
        try {
            return file.toString().endsWith(".json") ? Optional.of(JSON.readTree(content)) : Optional.empty();
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    private String portable(String text) {
        return text.replace(out.toString(), "<out>").replace(scratch.toString(), "<scratch>");
    }

    /** Gives the copy fixed modes, since those of a checkout vary. */
    private static Path copy(Path source, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Path copy = Files.copy(file, target.resolve(source.relativize(file)));
                Files.setPosixFilePermissions(
                        copy, PosixFilePermissions.fromString(Files.isDirectory(copy) ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
        return target;
    }
}
