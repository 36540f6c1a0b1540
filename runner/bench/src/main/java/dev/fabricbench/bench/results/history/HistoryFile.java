package dev.fabricbench.bench.results.history;

import dev.fabricbench.bench.results.store.JsonLines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** history.jsonl: a line for each run, for a pipeline that keeps no whole runs from night to night. */
public record HistoryFile(Path file) {
    public static final String NAME = "history.jsonl";

    /** Years of nights, and still small enough for a pipeline's cache. */
    private static final int MOST_RUNS = 1000;

    public static HistoryFile in(Path folder) {
        return new HistoryFile(folder.resolve(NAME));
    }

    public List<RunSnapshot> read() {
        return Files.exists(file) ? JsonLines.read(file, RunSnapshot.class) : List.of();
    }

    /** Adds runs, or replaces them if they have been resumed since, and returns all that are kept. */
    public List<RunSnapshot> add(List<RunSnapshot> more) {
        Map<List<Object>, RunSnapshot> runs = new LinkedHashMap<>();
        Stream.concat(read().stream(), more.stream())
                .forEach(run -> runs.put(List.of(run.id(), String.valueOf(run.started())), run));
        List<RunSnapshot> kept = runs.values().stream()
                .skip(Math.max(0, runs.size() - MOST_RUNS))
                .toList();
        JsonLines.write(file, kept);
        return kept;
    }
}
