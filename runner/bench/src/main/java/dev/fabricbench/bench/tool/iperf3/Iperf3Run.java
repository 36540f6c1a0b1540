package dev.fabricbench.bench.tool.iperf3;

import dev.fabricbench.bench.parse.FailureSignatures;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one test of iperf3 printed. The answer is what the receiver got, since the sender counts its buffers too. */
final class Iperf3Run {
    /** What gets through before TCP sends its first full packet is far less than this many bytes. */
    private static final double TRICKLE = 1e6;

    /** A TCP sender whose data does not arrive stops when its buffers are full, and stays far below this rate. */
    private static final double FLOWING = 25e6;

    private static final int STALLED_PERIODS = 2;
    private static final double STALLED_SECONDS = 1.9;

    /** The direction of a plain test, whichever side sends. */
    final Flow forward = new Flow();

    /** The second direction of {@code --bidir}. */
    final Flow reverse = new Flow();

    private final List<Sample> others = new ArrayList<>();

    /** A rate as it was printed, in a unit of {@code size} bytes a second. */
    record Rate(String cell, String unit, double size) {
        double value() {
            return Double.parseDouble(cell) * size;
        }

        Sample sample(@Nullable String variant, Sample.Role role) {
            return TableCells.sample(figure(Metric.BANDWIDTH, variant), cell, unit, size, role);
        }
    }

    /** One of the rows that report progress, summed over the streams. */
    record Period(double start, double end, Rate rate, List<String> lines) {}

    static final class Flow {
        final List<Period> periods = new ArrayList<>();
        Optional<Rate> sent = Optional.empty();
        Optional<Rate> received = Optional.empty();
    }

    void addDetail(Rate rate, String variant) {
        others.add(rate.sample(variant, Sample.Role.DETAIL));
    }

    /** Whether TCP has sent much and nothing is said to have arrived, as only a server puts it. */
    boolean lacksClientsCount() {
        return forward.received.filter(rate -> rate.value() == 0).isPresent()
                && forward.sent.filter(rate -> rate.value() > FLOWING).isPresent();
    }

    void addRetransmits(String count) {
        others.add(TableCells.sample(figure(Metric.RETRANSMITS, null), count, "retransmits", 1, Sample.Role.SECONDARY));
    }

    /**
     * Makes the samples and findings. A side prints 0 for what only the other side knows, unless they have exchanged
     * their results, which a server has not when it prints.
     *
     * @param oneSided whether the other side's count cannot be expected
     */
    ParsedOutput toParsed(boolean server, boolean oneSided, boolean failed) {
        if (server || failed) {
            for (Flow flow : List.of(forward, reverse)) {
                boolean sends = flow.sent.filter(rate -> rate.value() > 0).isPresent();
                flow.sent = sends ? flow.sent : Optional.empty();
                flow.received = flow.received.filter(rate -> rate.value() > 0 || (!sends && !failed));
            }
        }
        boolean onlySent = (server || oneSided) && forward.received.isEmpty();
        List<Sample> samples = Stream.of(
                        forward.received.map(rate -> rate.sample(null, Sample.Role.PRIMARY)),
                        forward.sent.map(
                                rate -> rate.sample("sent", onlySent ? Sample.Role.PRIMARY : Sample.Role.SECONDARY)),
                        reverse.received
                                .map(rate -> rate.sample("reverse", Sample.Role.SECONDARY))
                                .or(() ->
                                        reverse.sent.map(rate -> rate.sample("reverse, sent", Sample.Role.SECONDARY))))
                .flatMap(Optional::stream)
                .toList();
        boolean answered = samples.stream().anyMatch(sample -> sample.role() == Sample.Role.PRIMARY);
        boolean bothAnswered =
                reverse.periods.isEmpty() || reverse.received.isPresent() || (server && reverse.sent.isPresent());
        List<Finding> findings = new ArrayList<>();
        stall(forward).or(() -> stall(reverse)).ifPresent(findings::add);
        if (server && answered) {
            findings.add(serverSide());
        }
        return new ParsedOutput(
                answered && bothAnswered && !failed,
                Stream.concat(samples.stream(), others.stream()).toList(),
                LibraryLog.SILENT,
                findings);
    }

    /** A sender on a slow link also waits for seconds while its buffers drain, but then much has arrived. */
    private static Optional<Finding> stall(Flow flow) {
        int first = flow.periods.size();
        while (first > 0 && flow.periods.get(first - 1).rate().value() == 0) {
            first--;
        }
        List<Period> still = flow.periods.subList(first, flow.periods.size());
        boolean nothingArrived = flow.received.filter(rate -> rate.value() == 0).isPresent();
        if (still.size() < STALLED_PERIODS) {
            return nothingArrived ? Optional.of(stalled(List.of())) : Optional.empty();
        }
        double end = still.get(still.size() - 1).end();
        boolean stalled = end - still.get(0).start() >= STALLED_SECONDS
                && flow.received.map(rate -> rate.value() * end < TRICKLE).orElse(true);
        return stalled || nothingArrived
                ? Optional.of(stalled(still.subList(still.size() - STALLED_PERIODS, still.size())))
                : Optional.empty();
    }

    private static Finding stalled(List<Period> last) {
        return FailureSignatures.finding("tcp-stalled")
                .shownBy(
                        last.stream().flatMap(period -> period.lines().stream()).toList());
    }

    private static Finding serverSide() {
        return new Finding(
                "server-side-output",
                Finding.Severity.INFO,
                "This is the server's output, which has only the server's own count. The 0 that it prints for the client's is left out.",
                "The client's output has both what was sent and what arrived.");
    }

    private static Figure figure(Metric metric, @Nullable String variant) {
        return new Figure("iperf3", 2, null, metric, variant);
    }
}
