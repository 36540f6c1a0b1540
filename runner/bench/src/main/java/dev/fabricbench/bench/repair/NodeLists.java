package dev.fabricbench.bench.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.store.AtomicFile;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where each node stands after a run. A node is in one list only.
 *
 * @param bad the nodes that are blamed, with the reasons
 * @param uncleared the nodes that are neither blamed nor shown to be good, with the reasons
 */
public record NodeLists(List<String> good, Map<String, String> bad, Map<String, String> uncleared) {
    public static final NodeLists NONE = new NodeLists(List.of(), Map.of(), Map.of());
    public static final String GOOD = "good-nodes.txt";
    public static final String BAD = "bad-nodes.txt";
    public static final String UNCLEARED = "uncleared-nodes.txt";

    public NodeLists {
        good = List.copyOf(good);
        bad = Collections.unmodifiableMap(new LinkedHashMap<>(bad));
        uncleared = Collections.unmodifiableMap(new LinkedHashMap<>(uncleared));
    }

    /** Reads those of the files that exist. People edit them, so a node in two lists counts as in the worse one. */
    public static NodeLists read(Path folder) {
        Map<String, String> bad = entries(folder.resolve(BAD));
        Map<String, String> uncleared = entries(folder.resolve(UNCLEARED));
        uncleared.keySet().removeAll(bad.keySet());
        List<String> good = entries(folder.resolve(GOOD)).keySet().stream()
                .filter(node -> !bad.containsKey(node) && !uncleared.containsKey(node))
                .toList();
        return new NodeLists(good, bad, uncleared);
    }

    public List<String> all() {
        return Stream.of(good, bad.keySet(), uncleared.keySet())
                .flatMap(names -> names.stream())
                .toList();
    }

    public void write(Path folder) {
        AtomicFile.replace(
                folder.resolve(GOOD), good.stream().map(name -> name + "\n").collect(joining()));
        writeBad(folder);
        AtomicFile.replace(folder.resolve(UNCLEARED), lines(uncleared));
    }

    /** For a run without a sweep, which can blame nodes and cannot clear any. */
    public void writeBad(Path folder) {
        AtomicFile.replace(folder.resolve(BAD), lines(bad));
    }

    private static String lines(Map<String, String> reasons) {
        return reasons.entrySet().stream()
                .map(entry -> entry.getKey() + "\t" + Words.plain(entry.getValue()) + "\n")
                .collect(joining());
    }

    private static Map<String, String> entries(Path file) {
        Map<String, String> reasons = new LinkedHashMap<>();
        try {
            String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
            if (text.indexOf('\0') >= 0) {
                throw ProblemException.cannotStart(file + " looks like UTF-16. Save it with the encoding UTF-8.");
            }
            text.replace("\ufeff", "")
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .map(line -> line.split("\\s+", 2))
                    .forEach(fields -> reasons.put(fields[0], fields.length > 1 ? fields[1] : "no reason was given"));
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot read " + file + " (" + e + "). Check its permissions.");
        }
        return reasons;
    }
}
