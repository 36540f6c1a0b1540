package dev.fabricbench.bench.watch;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.report.terminal.TextTable;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.FindingText;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * What was seen on the nodes.
 *
 * @param traffic of every device that has counters, in B/s
 * @param shown the part of it that a table has: the rails, and whatever else is in use
 * @param events how many link failures and errors the rails have counted
 */
public record WatchResult(
        List<Evidence.Traffic> traffic,
        List<Finding> findings,
        double seconds,
        @JsonIgnore List<Evidence.Traffic> shown,
        @JsonIgnore long events) {
    /** In B/s. Watching a node moves less than this. */
    private static final long IN_USE = 20_000;

    /** With its heading, a live table fits a terminal of 24 lines. */
    private static final int LIVE_ROWS = 18;

    static WatchResult of(List<NodeActivity> nodes, Duration watched, List<Finding> findings) {
        return new WatchResult(
                nodes.stream().flatMap(node -> node.rates().stream()).toList(),
                findings.stream()
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList(),
                watched.toMillis() / 1e3,
                nodes.stream()
                        .flatMap(node -> node.rates().stream()
                                .filter(rate -> node.isOnRail(rate) || NodeActivity.bothWays(rate) >= IN_USE))
                        .toList(),
                nodes.stream()
                        .flatMap(node -> node.events().stream())
                        .mapToLong(Evidence.PortEvent::grown)
                        .sum());
    }

    public boolean hasErrors() {
        return findings.stream().anyMatch(Finding::isError);
    }

    /** The table, the findings with the worst last, and the totals. */
    public List<String> lines(boolean colour) {
        List<String> lines = new ArrayList<>(table(shown));
        for (int place = findings.size() - 1; place >= 0; place--) {
            lines.add("");
            lines.addAll(FindingText.lines(findings.get(place), colour));
        }
        if (!traffic.isEmpty()) {
            lines.add("");
            lines.add("Over " + Math.round(seconds) + " s, " + totals() + ".");
            if (nodes() == 1) {
                lines.add("One node alone cannot show a fall-back. Watch all the nodes of the job.");
            }
        }
        return lines;
    }

    /** One screen, with the busiest devices in their usual order. */
    public List<String> screen() {
        Set<Evidence.Traffic> busiest = shown.stream()
                .sorted(Comparator.comparingLong(NodeActivity::bothWays).reversed())
                .limit(LIVE_ROWS)
                .collect(toSet());
        List<String> lines =
                new ArrayList<>(table(shown.stream().filter(busiest::contains).toList()));
        if (shown.size() > LIVE_ROWS) {
            lines.add("  and " + Words.count(shown.size() - LIVE_ROWS, "quieter device"));
        }
        if (events > 0) {
            lines.add("Link failures and errors so far: " + events);
        }
        lines.add("After " + Math.round(seconds) + " s: RDMA " + sent(Transport.Kind.RDMA) + ", IP "
                + sent(Transport.Kind.TCP) + " sent");
        return lines;
    }

    private long nodes() {
        return traffic.stream().map(Evidence.Traffic::host).distinct().count();
    }

    private String totals() {
        boolean rdma = traffic.stream().anyMatch(rate -> rate.kind() == Transport.Kind.RDMA);
        return Words.count(nodes(), "node") + " sent " + (rdma ? sent(Transport.Kind.RDMA) + " by RDMA and " : "")
                + sent(Transport.Kind.TCP) + " over IP" + (rdma ? "" : ". No RDMA counters were found");
    }

    private String sent(Transport.Kind kind) {
        return rate(traffic.stream()
                .filter(rate -> rate.kind() == kind)
                .mapToLong(Evidence.Traffic::sent)
                .sum());
    }

    private static List<String> table(List<Evidence.Traffic> rates) {
        return TextTable.lines(new Table(
                List.of(
                        Table.Column.text("Host"),
                        Table.Column.text("Device"),
                        Table.Column.text("Kind"),
                        Table.Column.number("Sent"),
                        Table.Column.number("Received")),
                rates.stream()
                        .map(rate -> Table.Row.of(
                                "",
                                rate.host(),
                                rate.device(),
                                rate.kind().label(),
                                rate(rate.sent()),
                                rate(rate.received())))
                        .toList()));
    }

    private static String rate(long bytesPerSecond) {
        return new Quantity(bytesPerSecond, Unit.BYTES_PER_SECOND).toString();
    }
}
