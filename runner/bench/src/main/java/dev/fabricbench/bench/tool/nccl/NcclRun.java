package dev.fabricbench.bench.tool.nccl;

import dev.fabricbench.bench.parse.FailureSignatures;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one run of nccl-tests printed, as a table or as JSON.
 *
 * @param average the mean bus bandwidth of each closing line
 * @param copies whether several processes each printed as rank 0
 * @param closed whether a closing line follows the last row
 */
record NcclRun(
        String program, @Nullable Integer ranks, List<Row> rows, List<String> average, boolean copies, boolean closed) {
    private static final String UNIT = "GB/s";

    /** With two ranks or more busbw is at least half of algbw, so this much cannot be rounded to 0.00. */
    private static final double VISIBLE_ALGBW = 0.1;

    /** The figures of one size, out of place or in place, as they were printed. */
    record Row(long bytes, boolean inPlace, String time, String timeUnit, String algbw, String busbw) {
        boolean showsOneRank() {
            return Double.parseDouble(busbw) == 0 && Double.parseDouble(algbw) >= VISIBLE_ALGBW;
        }
    }

    ParsedOutput toParsed(LibraryLog log, List<Finding> findings) {
        boolean alone = Integer.valueOf(1).equals(ranks) || rows.stream().anyMatch(Row::showsOneRank);
        Integer joined = alone ? Integer.valueOf(1) : ranks;
        Figure mean = new Figure(program, joined, null, Metric.BANDWIDTH, "busbw, mean of all sizes");
        List<Sample> samples = Stream.concat(
                        rows.stream().flatMap(row -> samples(row, joined)),
                        average.stream().map(cell -> TableCells.sample(mean, cell, UNIT, Sample.Role.SECONDARY)))
                // A lone rank copies within its GPU, or does nothing at all. That is no bandwidth.
                .filter(sample -> !alone || sample.metric().equals(Metric.LATENCY) || sample.value() == 0)
                .toList();
        boolean apart = copies || (alone && !rows.isEmpty());
        return new ParsedOutput(
                closed && !rows.isEmpty(),
                samples,
                log,
                Stream.concat(
                                findings.stream(),
                                apart ? Stream.of(FailureSignatures.finding("ranks-alone")) : Stream.empty())
                        .toList());
    }

    /** Sizes below one element a rank print as 0, and send nothing. */
    private Stream<Sample> samples(Row row, @Nullable Integer joined) {
        Sample.Role lesser = row.bytes() == 0 ? Sample.Role.DETAIL : Sample.Role.SECONDARY;
        Sample.Role role = row.bytes() > 0 && !row.inPlace() ? Sample.Role.PRIMARY : lesser;
        String place = row.inPlace() ? "in-place " : "";
        BiFunction<Metric, @Nullable String, Figure> figure =
                (metric, variant) -> new Figure(program, joined, row.bytes(), metric, variant);
        return Stream.of(
                TableCells.sample(
                        figure.apply(Metric.LATENCY, row.inPlace() ? "in-place" : null),
                        row.time(),
                        row.timeUnit(),
                        role),
                TableCells.sample(figure.apply(Metric.BANDWIDTH, place + "algbw"), row.algbw(), UNIT, lesser),
                TableCells.sample(figure.apply(Metric.BANDWIDTH, place + "busbw"), row.busbw(), UNIT, role));
    }
}
