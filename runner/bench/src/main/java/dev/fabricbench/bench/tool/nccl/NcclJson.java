package dev.fabricbench.bench.tool.nccl;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.parse.FailureSignatures;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.GpuDirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the file that nccl-tests writes with {@code -J}. */
final class NcclJson {
    private NcclJson() {}

    static ParsedOutput read(JsonNode document, ParseHints hints) {
        JsonNode config = document.path("config");
        List<NcclRun.Row> rows = new ArrayList<>();
        for (JsonNode result : document.path("results")) {
            row(result, "out_of_place").ifPresent(rows::add);
            row(result, "in_place").ifPresent(rows::add);
        }
        // It lists one device for each process, however many GPUs that drives.
        List<String> hosts = config.path("devices").findValuesAsText("hostname");
        int ranks = hosts.size()
                * config.path("nthreads").asInt(1)
                * config.path("ngpus").asInt(1);
        String program = document.path("args").path(0).asText("nccl-tests").replaceFirst(".*/", "");
        List<String> average = number(document.path("average_bus_bandwidth").path("bandwidth")).stream()
                .toList();
        List<Finding> findings = document.path("out_of_bounds").path("count").asDouble() > 0
                ? List.of(FailureSignatures.finding("wrong-data"))
                : List.of();
        return new NcclRun(
                        requireNonNullElse(hints.benchmark(), program),
                        ranks > 0 ? Integer.valueOf(ranks) : hints.ranks(),
                        rows,
                        average,
                        false,
                        !average.isEmpty())
                .toParsed(new LibraryLog(List.of(), hosts, GpuDirect.UNKNOWN), findings);
    }

    private static Optional<NcclRun.Row> row(JsonNode result, String place) {
        JsonNode figures = result.path(place);
        List<String> cells = Stream.of(figures.has("cpu_time") ? "cpu_time" : "time", "alg_bw", "bus_bw")
                .flatMap(key -> number(figures.path(key)).stream())
                .toList();
        return cells.size() == 3 && result.path("size").canConvertToLong()
                ? Optional.of(new NcclRun.Row(
                        result.path("size").longValue(),
                        place.equals("in_place"),
                        cells.get(0),
                        "us",
                        cells.get(1),
                        cells.get(2)))
                : Optional.empty();
    }

    private static Optional<String> number(JsonNode node) {
        return node.isNumber() && Double.isFinite(node.doubleValue()) ? Optional.of(node.asText()) : Optional.empty();
    }
}
