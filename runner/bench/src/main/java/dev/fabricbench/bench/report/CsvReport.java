package dev.fabricbench.bench.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Run;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** results.csv: a row for every measurement, in the stored units. */
final class CsvReport {
    /** What a spreadsheet would run as a formula. */
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]|[\\t\\r]");

    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setHeader(
                    "step",
                    "tool",
                    "benchmark",
                    "path",
                    "proof",
                    "hosts",
                    "devices",
                    "ranks",
                    "bytes",
                    "metric",
                    "variant",
                    "unit",
                    "median",
                    "low",
                    "high",
                    "n",
                    "failed",
                    "outliers",
                    "link_share",
                    "baseline",
                    "speedup",
                    "speedup_low",
                    "speedup_high",
                    "retest",
                    "launches",
                    "parameters",
                    "started",
                    "run_id",
                    "cluster")
            .get();

    private CsvReport() {}

    static void write(RunContent content, Writer output) throws IOException {
        Run run = content.run();
        Map<MeasuredFigure, Comparison> comparisons = new HashMap<>();
        run.comparisons().forEach(one -> comparisons.put(new MeasuredFigure(one.step(), one.key(), one.figure()), one));
        List<String> ofRun = Stream.of(
                        run.invocation() == null
                                ? ""
                                : run.invocation()
                                        .started()
                                        .truncatedTo(ChronoUnit.SECONDS)
                                        .toString(),
                        run.id(),
                        run.cluster())
                .map(CsvReport::cell)
                .toList();

        // The printer appends character by character, which a writer would lock for.
        StringBuilder text = new StringBuilder();
        CSVPrinter printer = FORMAT.print(text);
        for (Measurement one : run.measurements()) {
            Comparison comparison =
                    one.retest() || comparisons.isEmpty() ? null : comparisons.get(MeasuredFigure.of(one));
            for (Object value : row(one, Optional.ofNullable(comparison))) {
                printer.print(cell(value));
            }
            printer.printRecord(ofRun);
            output.append(text);
            text.setLength(0);
        }
        output.append(text);
    }

    private static List<@Nullable Object> row(Measurement measurement, Optional<Comparison> comparison) {
        return Arrays.<@Nullable Object>asList(
                measurement.step(),
                measurement.tool(),
                measurement.benchmark(),
                measurement.path(),
                measurement.proof().label(),
                String.join(" ", measurement.hosts()),
                String.join(" ", measurement.devices()),
                measurement.ranks(),
                measurement.bytes(),
                measurement.metric().label(),
                measurement.variant(),
                measurement.unit().symbol(),
                measurement.median(),
                measurement.low(),
                measurement.high(),
                measurement.launches().size(),
                measurement.failed(),
                measurement.outliers().size(),
                measurement.linkShare(),
                comparison.map(Comparison::baseline).orElse(null),
                comparison.map(Comparison::speedup).orElse(null),
                comparison.map(Comparison::low).orElse(null),
                comparison.map(Comparison::high).orElse(null),
                measurement.retest(),
                measurement.launches().stream().map(CsvReport::cell).collect(joining(" ")),
                measurement.key().settings());
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number)
                    ? new BigDecimal(NumberOutput.toString(number, true))
                            .stripTrailingZeros()
                            .toPlainString()
                    : "";
        }
        String text = Objects.toString(value, "");
        return !text.isEmpty()
                        && !Character.isLetterOrDigit(text.charAt(0))
                        && FORMULA.matcher(text).lookingAt()
                ? "'" + text
                : text;
    }
}
