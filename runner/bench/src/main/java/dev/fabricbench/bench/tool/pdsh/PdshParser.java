package dev.fabricbench.bench.tool.pdsh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.parse.JsonText;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the cuDF-Polars PDS-H benchmarks: the JSON lines of {@code --output}, or else the console's lines. */
final class PdshParser implements OutputParser {
    private static final Pattern FINISHED =
            Pattern.compile("Query (\\d{1,4}) - Iteration (\\d{1,6}) finished in (\\d+(?:\\.\\d+)?) ?s");
    private static final Pattern NO_ANSWERS =
            Pattern.compile("^Found no (.{1,1024}), so the queries' answers are not checked");
    private static final Pattern FAILED = Pattern.compile("\u274c.*(?:[Qq]uery[ =](\\d{1,4}))\\b.*");

    @Override
    public List<Pattern> landmarks() {
        return List.of(FINISHED, Pattern.compile("\"records\": ?\\{(?:\"\\d+\": ?\\[|$)"));
    }

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        List<JsonText> documents = JsonText.in(output);
        List<JsonNode> invocations = documents.stream()
                .map(JsonText::value)
                .filter(node -> node.has("records"))
                .toList();
        boolean whole =
                documents.isEmpty() || documents.get(documents.size() - 1).isWhole();
        return invocations.isEmpty() ? fromConsole(output, whole) : fromRecords(invocations, whole, unchecked(output));
    }

    private static Stream<Finding> unchecked(ToolOutput output) {
        return output.find(NO_ANSWERS)
                .map(line -> Finding.warning(
                        "answers-unchecked",
                        "The queries' answers were not checked, as the head found no " + line.group(1) + ".",
                        "Put the right answers there, or pass -e pdsh_validate=false."));
    }

    /** The tool appends to its file, so a saved one can hold several invocations. */
    private static ParsedOutput fromRecords(List<JsonNode> invocations, boolean whole, Stream<Finding> notes) {
        List<Sample> samples = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (JsonNode invocation : invocations) {
            Integer workers = invocation.path("n_workers").isInt()
                    ? invocation.path("n_workers").intValue()
                    : null;
            for (Map.Entry<String, JsonNode> query : invocation.path("records").properties()) {
                for (JsonNode record : query.getValue()) {
                    Optional<Finding> failure = failure(query.getKey(), record);
                    failure.ifPresent(findings::add);
                    if (failure.isEmpty() && record.path("duration").isNumber()) {
                        samples.add(sample(
                                query.getKey(),
                                record.path("iteration").asInt(),
                                record.path("duration").asText(),
                                workers));
                    }
                }
            }
        }
        return new ParsedOutput(
                whole && !samples.isEmpty() && findings.isEmpty(),
                samples,
                LibraryLog.SILENT,
                Stream.concat(findings.stream(), notes).distinct().toList());
    }

    /** The tool calls a wrong answer a success. */
    private static Optional<Finding> failure(String query, JsonNode record) {
        JsonNode validation = record.path("validation_result");
        if (validation.path("status").asText().equals("Failed")) {
            return Optional.of(Finding.error(
                            "query-wrong-answer",
                            "Query " + query + " gave a wrong answer, so its time does not count.",
                            "Check that the expected results belong to this data set and scale factor.")
                    .shownBy(lastLines(validation.path("message").asText(""))));
        }
        return record.path("status").asText("success").equals("success")
                ? Optional.empty()
                : Optional.of(failed(query, lastLines(record.path("traceback").asText(""))));
    }

    private static ParsedOutput fromConsole(ToolOutput output, boolean whole) {
        List<Sample> samples = output.find(FINISHED)
                .map(line -> sample(line.group(1), Integer.parseInt(line.group(2)), line.group(3), null))
                .toList();
        List<Finding> findings = output.find(FAILED)
                .map(line -> failed(line.group(1), List.of(line.group())))
                .toList();
        boolean endsWithLine =
                output.tail().isEmpty() || FINISHED.matcher(output.tail()).find();
        return new ParsedOutput(
                whole && endsWithLine && !samples.isEmpty() && findings.isEmpty(),
                samples,
                LibraryLog.SILENT,
                findings);
    }

    private static Finding failed(String query, List<String> lines) {
        return Finding.error("query-failed", "Query " + query + " failed.", "The log has the whole traceback.")
                .shownBy(lines);
    }

    /** The first iteration also pays for reading metadata and filling pools, so it is kept apart. */
    private static Sample sample(String query, int iteration, String seconds, @Nullable Integer workers) {
        Figure figure = new Figure("Query " + query, workers, null, Metric.TIME, iteration == 0 ? "cold" : "warm");
        return TableCells.sample(figure, seconds, "s", Sample.Role.PRIMARY);
    }

    private static List<String> lastLines(String text) {
        List<String> lines = text.lines().toList();
        return lines.subList(Math.max(0, lines.size() - 3), lines.size());
    }
}
