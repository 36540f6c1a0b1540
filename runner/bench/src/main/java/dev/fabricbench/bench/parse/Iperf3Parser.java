package dev.fabricbench.bench.parse;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Scale;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads iperf3's JSON, or else its text. The answer is what the receiver got, since the sender counts its buffers too. */
final class Iperf3Parser implements OutputParser {
    private static final String BENCHMARK = "iperf3";
    private static final String RATE = "bits_per_second";
    private static final Pattern ROW = Pattern.compile(
            "\\[\\s*(\\d+|SUM)\\]\\s+([\\d.]+-[\\d.]+)\\s+sec\\s+[\\d.]+ \\w?Bytes\\s+"
                    + "(\\d{1,12}(?:\\.\\d+)?) (([KMGT]?)(bits|Bytes)/sec)(?:\\s+(\\d{1,12})\\s)?.*?(sender|receiver)?");

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        String document =
                output.all().stream().dropWhile(line -> !line.startsWith("{")).collect(joining("\n"));
        return JsonText.read(document).map(Iperf3Parser::fromJson).orElseGet(() -> fromText(output));
    }

    private static ParsedOutput fromJson(JsonNode result) {
        List<Sample> samples = new ArrayList<>();
        for (JsonNode interval : result.path("intervals")) {
            JsonNode sum = interval.path("sum");
            rate(sum, "until " + Scale.digits(sum.path("end").asDouble()) + " s", Sample.Role.DETAIL)
                    .ifPresent(samples::add);
        }
        JsonNode end = result.path("end");
        // Before 3.13 a UDP test has only one sum, and it is the sender's.
        Optional<Sample> answer = rate(end.path("sum_received"), null, Sample.Role.PRIMARY)
                .or(() -> rate(end.path("sum"), "sent", Sample.Role.PRIMARY));
        answer.ifPresent(samples::add);
        rate(end.path("sum_sent"), "sent", Sample.Role.SECONDARY).ifPresent(samples::add);
        rate(end.path("sum_received_bidir_reverse"), "reverse", Sample.Role.SECONDARY)
                .ifPresent(samples::add);
        JsonNode retransmits = end.path("sum_sent").path("retransmits");
        if (retransmits.isIntegralNumber()) {
            samples.add(retransmits(retransmits.asText()));
        }
        boolean complete = answer.isPresent() && !result.has("error");
        return new ParsedOutput(complete, samples, LibraryLog.SILENT, List.of());
    }

    private static Optional<Sample> rate(JsonNode sum, @Nullable String variant, Sample.Role role) {
        return Optional.of(sum.path(RATE))
                .filter(rate -> rate.isNumber() && Double.isFinite(rate.doubleValue()))
                .map(rate -> TableCells.sample(figure(Metric.BANDWIDTH, variant), rate.asText(), RATE, 1 / 8.0, role));
    }

    /** With several streams, the rows marked SUM are the result. */
    private static ParsedOutput fromText(ToolOutput output) {
        List<Matcher> rows = output.linesAndTailIf(tail -> tail.endsWith("receiver")).stream()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .toList();
        boolean summed = rows.stream().map(row -> row.group(1)).distinct().count() > 1;
        List<Sample> samples = new ArrayList<>();
        for (Matcher row : rows) {
            String side = row.group(8);
            if (side == null || (summed && !row.group(1).equals("SUM"))) {
                samples.add(rate(
                        row,
                        "stream " + row.group(1) + " " + requireNonNullElse(side, row.group(2)),
                        Sample.Role.DETAIL));
            } else if (side.equals("receiver")) {
                samples.add(rate(row, null, Sample.Role.PRIMARY));
            } else {
                samples.add(rate(row, "sent", Sample.Role.SECONDARY));
                Optional.ofNullable(row.group(7)).map(Iperf3Parser::retransmits).ifPresent(samples::add);
            }
        }
        boolean complete = !output.contains("iperf3: ")
                && samples.stream().anyMatch(sample -> sample.role() == Sample.Role.PRIMARY);
        return new ParsedOutput(complete, samples, LibraryLog.SILENT, List.of());
    }

    /** Its prefixes are decimal for bits and binary for bytes. */
    private static Sample rate(Matcher row, @Nullable String variant, Sample.Role role) {
        int power = row.group(5).isEmpty() ? 0 : "KMGT".indexOf(row.group(5)) + 1;
        double size = row.group(6).equals("bits") ? Math.pow(1000, power) / 8 : Math.pow(1024, power);
        return TableCells.sample(figure(Metric.BANDWIDTH, variant), row.group(3), row.group(4), size, role);
    }

    private static Sample retransmits(String count) {
        return TableCells.sample(figure(Metric.RETRANSMITS, null), count, "retransmits", 1, Sample.Role.SECONDARY);
    }

    private static Figure figure(Metric metric, @Nullable String variant) {
        return new Figure(BENCHMARK, 2, null, metric, variant);
    }
}
