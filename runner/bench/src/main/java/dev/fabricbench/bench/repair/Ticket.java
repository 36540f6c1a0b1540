package dev.fabricbench.bench.repair;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.report.markup.Markdown;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.PortRecord;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page on one blamed node, for a vendor who has nothing else of the run. */
final class Ticket {
    private static final int MOST_LOG_LINES = 80;

    private final Run run;
    private final HostRecord node;
    private final List<String> blocks = new ArrayList<>();

    private Ticket(Run run, HostRecord node) {
        this.run = run;
        this.node = node;
    }

    /** @param logs gives a launch's commands and output */
    static String of(
            Run run,
            HostRecord node,
            List<Finding> findings,
            TicketEvidence evidence,
            Function<Launch, Optional<String>> logs) {
        Ticket ticket = new Ticket(run, node);
        ticket.introduction(findings);
        ticket.blocks.add("## What is wrong");
        findings.forEach(ticket::finding);
        ticket.machine();
        ticket.adapters();
        List<Launch> worst = evidence.worstOf(node.name());
        ticket.counters(evidence.portEvents(node.name()), !worst.isEmpty());
        if (!worst.isEmpty()) {
            ticket.blocks.add("## The node's worst launches");
            worst.forEach(launch -> ticket.launch(launch, logs.apply(launch)));
            evidence.comparisonFor(worst.get(0)).ifPresent(good -> {
                ticket.blocks.add("## The same test without this node");
                ticket.launch(good, logs.apply(good));
            });
        }
        return String.join("\n\n", ticket.blocks) + "\n";
    }

    private void introduction(List<Finding> findings) {
        blocks.add("# "
                + Markdown.escape(node.name() + ": "
                        + findings.stream().map(Finding::code).distinct().collect(joining(", "))));
        Optional.ofNullable(run.invocation())
                .ifPresent(invocation -> paragraph("Found by " + invocation.version() + ", in a run of "
                        + invocation.title() + " that began at " + Words.time(invocation.started()) + "."));
        Words.caveats(run).forEach(caveat -> blocks.add("> " + caveat));
    }

    private void finding(Finding finding) {
        blocks.add("**" + Markdown.escape(Words.place(finding) + " [" + finding.code() + "]") + "**");
        paragraph(
                finding.message() + finding.difference().map(text -> " " + text).orElse(""));
        if (!finding.lines().isEmpty()) {
            blocks.add(Markdown.fenced(finding.lines()));
        }
        paragraph(finding.fix());
    }

    private void machine() {
        Map<String, @Nullable String> facts = new LinkedHashMap<>();
        facts.put("Instance id", node.instanceId() == null ? "unknown" : node.instanceId());
        facts.put("Provider", node.target());
        facts.put("Size", node.size());
        facts.put("Region", node.region());
        run.conclusions().values().stream()
                .flatMap(conclusion -> Stream.ofNullable(conclusion.switches().get(node.name())))
                .forEach(leaf -> facts.put("Leaf switch", leaf));
        node.versions().forEach((component, version) -> facts.put("Version of " + component, version));
        List<List<String>> rows = new ArrayList<>();
        facts.forEach((name, value) -> Optional.ofNullable(value).ifPresent(text -> rows.add(List.of(name, text))));
        blocks.add("## The machine");
        blocks.add(Markdown.table(List.of("Node", node.name()), rows));
    }

    private void adapters() {
        blocks.add("## Its adapters");
        if (!node.ports().isEmpty()) {
            blocks.add(Markdown.table(
                    List.of(
                            "Port",
                            "Model",
                            "Board",
                            "Node GUID",
                            "Port GUID",
                            "PCI address",
                            "Firmware",
                            "State",
                            "Link"),
                    node.ports().stream().map(Ticket::row).toList()));
            return;
        }
        paragraph("The run saw no RDMA adapter on this node, so it has no GUID, PCI address or firmware to give.");
        node.linkRates().forEach((device, rate) -> paragraph(device + " reports " + rate(rate) + "."));
    }

    private static List<String> row(PortRecord port) {
        return Stream.of(
                        port.name(),
                        port.model(),
                        port.board(),
                        port.nodeGuid(),
                        port.portGuid(),
                        port.pciAddress(),
                        port.firmware(),
                        port.state(),
                        port.linkLayer() + (port.linkRate() == null ? "" : ", " + rate(port.linkRate())))
                .map(cell -> cell == null ? "not reported" : cell)
                .toList();
    }

    private void counters(List<Evidence.PortEvent> events, boolean measured) {
        blocks.add("## Counters");
        if (events.isEmpty()) {
            paragraph(
                    measured
                            ? "No counter of link failures or errors was seen to grow during the run."
                            : "No counter of link failures or errors was read around a launch that shows this fault.");
            return;
        }
        blocks.add(Markdown.table(
                List.of("Device", "Counter", "Growth during the run", "Last value"),
                events.stream()
                        .map(event -> List.of(event.device(), event.counter(), "" + event.grown(), "" + event.total()))
                        .toList()));
    }

    private void launch(Launch launch, Optional<String> log) {
        Launch.Slot slot = launch.slot();
        String outcome = launch.largestFigure()
                .map(sample -> new Quantity(sample.value(), sample.unit()).toString())
                .orElse(launch.ending().outcome().label());
        blocks.add("### "
                + Markdown.escape(slot.tool() + " on " + Words.names(slot.hosts()) + " over "
                        + Words.names(slot.devices()) + ": " + outcome));
        paragraph("Started at " + launch.ending().started() + ". The path is "
                + launch.evidence().line() + ".");
        List<List<String>> traffic = launch.evidence().traffic().stream()
                .filter(moved -> moved.host().equals(node.name()))
                .map(moved -> List.of(moved.host(), moved.device(), "" + moved.sent(), "" + moved.received()))
                .toList();
        if (!traffic.isEmpty()) {
            blocks.add(Markdown.table(List.of("Node", "Device", "Bytes sent", "Bytes received"), traffic));
        }
        log.or(() -> Optional.of(launch.command()))
                .filter(text -> !text.isBlank())
                .ifPresent(text -> blocks.add(
                        Markdown.fenced(shortened(text.strip().lines().toList()))));
    }

    /** The commands come first in a log, and the figures and errors last. */
    private static List<String> shortened(List<String> lines) {
        if (lines.size() <= MOST_LOG_LINES) {
            return lines;
        }
        List<String> kept = new ArrayList<>(lines.subList(0, MOST_LOG_LINES / 2));
        kept.add("(" + Words.count(lines.size() - MOST_LOG_LINES, "line") + " left out)");
        kept.addAll(lines.subList(lines.size() - MOST_LOG_LINES / 2, lines.size()));
        return kept;
    }

    private static String rate(double bytesPerSecond) {
        return new Quantity(bytesPerSecond, Unit.BYTES_PER_SECOND).toString();
    }

    private void paragraph(String text) {
        blocks.add(Markdown.escape(text));
    }
}
