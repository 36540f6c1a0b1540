package dev.fabricbench.bench.report.content;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What stands behind the numbers: proofs, launches, expectations and nodes. */
public final class EvidenceTables {
    private EvidenceTables() {}

    /** A line for each path, from its least well proven launch: {@code rdma proven: 8.1 GB on mlx5_ib0}. */
    public static List<String> lines(StepSection chapter) {
        return chapter.tallies().stream()
                .flatMap(tally -> Stream.ofNullable(tally.weakest()).map(launch -> tally.path() + " " + launch.text()))
                .toList();
    }

    /** The counters that moved during a launch. */
    public static Table traffic(Launch launch) {
        return new Table(
                List.of(
                        Table.Column.text("Host"),
                        Table.Column.text("Device"),
                        Table.Column.text("Carried"),
                        Table.Column.number("Sent"),
                        Table.Column.number("Received")),
                launch.evidence().traffic().stream()
                        .map(traffic -> Table.Row.of(
                                "",
                                traffic.host(),
                                traffic.device(),
                                traffic.kind().name(),
                                ByteSizes.rough(traffic.sent()),
                                ByteSizes.rough(traffic.received())))
                        .toList());
    }

    public static Table launches(List<Launch> launches) {
        return new Table(
                List.of(
                        Table.Column.text("Log"),
                        Table.Column.text("Path"),
                        Table.Column.number("Block"),
                        Table.Column.number("Took"),
                        Table.Column.text("Outcome"),
                        Table.Column.text("Evidence")),
                launches.stream()
                        .map(launch -> Table.Row.of(
                                "",
                                launch.raw(),
                                launch.slot().key().label(),
                                Integer.toString(launch.slot().block()),
                                new Quantity(launch.ending().seconds(), Unit.SECONDS).toString(),
                                Words.outcome(launch),
                                launch.evidence().line()))
                        .toList());
    }

    /** Those that did not hold come first. */
    public static Table judgements(List<ExpectationResult> judgements) {
        boolean sameHosts =
                judgements.stream().map(ExpectationResult::hosts).distinct().count() == 1;
        return new Table(
                List.of(
                        Table.Column.text("Verdict"),
                        Table.Column.text("Figure"),
                        Table.Column.text("Expected"),
                        Table.Column.text("Found"),
                        Table.Column.text("Why")),
                judgements.stream()
                        .sorted(Comparator.comparing(ExpectationResult::verdict).reversed())
                        .map(judgement -> Table.Row.of(
                                judgement.step(),
                                judgement.verdict().label(),
                                judgement.subject()
                                        + (sameHosts || judgement.hosts().isEmpty()
                                                ? ""
                                                : " (" + Words.names(judgement.hosts()) + ")"),
                                judgement.expected(),
                                requireNonNullElse(judgement.found(), "nothing"),
                                judgement.reason()))
                        .toList());
    }

    public static Table nodes(List<HostRecord> nodes) {
        return new Table(
                        Stream.of("Node", "Target", "Size", "Region", "Instance id")
                                .map(Table.Column::text)
                                .toList(),
                        nodes.stream()
                                .map(node -> new Table.Row(
                                        "",
                                        Stream.of(
                                                        node.name(),
                                                        node.target(),
                                                        node.size(),
                                                        node.region(),
                                                        node.instanceId())
                                                .map(cell -> requireNonNullElse(cell, ""))
                                                .toList()))
                                .toList())
                .withoutEmptyColumns();
    }

    /** A row for each version in use, so that a node that differs stands out. */
    public static Table versions(List<HostRecord> nodes) {
        Map<String, Map<String, List<String>>> hosts = new TreeMap<>();
        nodes.forEach(node -> node.versions()
                .forEach((component, version) -> hosts.computeIfAbsent(component, first -> new TreeMap<>())
                        .computeIfAbsent(version, first -> new ArrayList<>())
                        .add(node.name())));
        List<Table.Row> rows = new ArrayList<>();
        hosts.forEach((component, versions) -> versions.forEach((version, names) -> rows.add(
                Table.Row.of("", component, version, names.size() == nodes.size() ? "all" : Words.names(names)))));
        return new Table(
                Stream.of("Component", "Version", "Nodes")
                        .map(Table.Column::text)
                        .toList(),
                rows);
    }

    /** {@code proven}, or {@code 54 proven, 2 unknown}. */
    static String tally(List<Proof> proofs) {
        Map<Proof, Long> counts = proofs.stream().collect(groupingBy(Function.identity(), TreeMap::new, counting()));
        return counts.entrySet().stream()
                .map(count -> (counts.size() == 1 ? "" : count.getValue() + " ")
                        + count.getKey().label())
                .collect(joining(", "));
    }
}
