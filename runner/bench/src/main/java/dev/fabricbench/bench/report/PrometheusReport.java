package dev.fabricbench.bench.report;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.repair.NodeLists;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.Headlines;
import dev.fabricbench.bench.results.statistics.Medians;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * metrics.prom, for node_exporter's textfile collector. No label holds a run's id, a pair or a good node, so the number of
 * series grows neither with the runs nor with the cluster.
 */
final class PrometheusReport {
    private static final int MOST_SERIES = 200;
    private static final int LONGEST_LABEL = 100;
    private static final Map<Unit, String> UNITS = Map.of(
            Unit.BYTES_PER_SECOND,
            "_bytes_per_second",
            Unit.SECONDS,
            "_seconds",
            Unit.PER_SECOND,
            "_per_second",
            Unit.COUNT,
            "");

    private record Gauge(String name, String help) {}

    private final Map<Gauge, Map<String, Double>> gauges = new LinkedHashMap<>();
    private final List<String> ofRun;

    private PrometheusReport(Run run) {
        ofRun = List.of(
                "cluster",
                run.cluster(),
                "playbook",
                run.invocation() == null ? "" : run.invocation().title());
    }

    static String of(RunContent content) {
        PrometheusReport report = new PrometheusReport(content.run());
        report.run(content.run());
        report.nodes(content);
        content.sections().forEach(report::section);
        StringBuilder text = new StringBuilder();
        report.gauges.forEach((gauge, series) -> {
            String name = "fabricbench_" + gauge.name();
            text.append("# HELP " + name + " " + gauge.help() + "\n# TYPE " + name + " gauge\n");
            series.forEach((labels, value) -> text.append(name + labels + " " + number(value) + "\n"));
        });
        return text.toString();
    }

    private void run(Run run) {
        if (run.invocation() != null) {
            add("run_start_timestamp_seconds", "When the run started.", (double)
                    run.invocation().started().getEpochSecond());
        }
        add("run_complete", "Whether the run reached its end.", run.complete() ? 1 : 0);
        for (Verdict verdict : Verdict.values()) {
            add("verdict", "1 for the run's verdict.", run.verdict() == verdict ? 1 : 0, "verdict", verdict.label());
        }
        for (Finding.Severity severity : Finding.Severity.values()) {
            long findings = run.findings().stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
            add("findings", "How many findings the run has.", (double) findings, "severity", severity.label());
        }
    }

    private void nodes(RunContent content) {
        NodeLists lists = content.standing();
        String help = "How many nodes the run has cleared, blamed, or neither.";
        add("nodes", help, lists.good().size(), "status", "good");
        add("nodes", help, lists.bad().size(), "status", "bad");
        add("nodes", help, lists.uncleared().size(), "status", "uncleared");
        lists.bad().keySet().forEach(host -> add("node_blamed", "1 for a node that is at fault.", 1, "node", host));
    }

    private void section(StepSection section) {
        for (LaunchTally tally : section.tallies()) {
            String[] labels = {"step", tally.step(), "path", tally.path()};
            add("launches", "How many launches were made.", tally.launches(), labels);
            add("failed_launches", "How many launches failed or timed out.", tally.failed(), labels);
            add(
                    "path_proven",
                    "Whether every launch that succeeded is proven to have used its path.",
                    tally.proof() == Proof.PROVEN ? 1 : 0,
                    labels);
        }
        if (section.isSweep()) {
            section.rails().forEach(rail -> figure(rail.pairs(), String.join(",", rail.devices())));
        } else {
            Headlines.shown(section.planned()).forEach(measurement -> figure(List.of(measurement), ""));
        }
    }

    /** A number that took another path is not this path's. */
    private void figure(List<Measurement> measurements, String rail) {
        List<Double> values = measurements.stream()
                .filter(measurement -> measurement.proof() != Proof.CONTRADICTED)
                .flatMap(measurement -> measurement.launches().stream())
                .toList();
        if (values.isEmpty()) {
            return;
        }
        Measurement any = measurements.get(0);
        Metric metric = any.metric();
        boolean standard = Metric.STANDARD.contains(metric);
        List<String> labels = List.of(
                "step",
                any.step(),
                "tool",
                any.tool(),
                "benchmark",
                any.benchmark(),
                "path",
                any.path(),
                "rail",
                rail,
                "ranks",
                Integer.toString(any.ranks()),
                "bytes",
                Objects.toString(any.bytes(), ""),
                "variant",
                Objects.toString(any.variant(), ""),
                "parameters",
                any.key().settings(),
                "metric",
                standard ? "" : metric.name(),
                "unit",
                standard ? "" : metric.unit().symbol());
        String name = standard ? metric.name() + UNITS.get(metric.unit()) : "figure";
        String help = "The median and the worst launch of a headline figure.";
        Interval span = Interval.spanning(values);
        add(name, help, Medians.of(values), and(labels, "statistic", "median"));
        add(name, help, metric.higherIsBetter() ? span.low() : span.high(), and(labels, "statistic", "worst"));
        Double full = any.linkRate();
        if (full != null) {
            add("link_share_ratio", "The median as a share of a full link.", Medians.of(values) / full, and(labels));
        }
    }

    private void add(String name, String help, double value, String... namesAndValues) {
        String[] all = and(ofRun, namesAndValues);
        String labels = IntStream.range(0, all.length / 2)
                .filter(pair -> !all[2 * pair + 1].isEmpty())
                .mapToObj(pair -> all[2 * pair] + "=\"" + escape(all[2 * pair + 1]) + "\"")
                .collect(joining(",", "{", "}"));
        Map<String, Double> series = gauges.computeIfAbsent(new Gauge(name, help), first -> new LinkedHashMap<>());
        if (series.size() < MOST_SERIES) {
            series.putIfAbsent(labels, value);
        }
    }

    private static String[] and(List<String> labels, String... more) {
        return Stream.concat(labels.stream(), Stream.of(more)).toArray(String[]::new);
    }

    private static String escape(String value) {
        return StringUtils.abbreviateMiddle(Words.plain(value), "...", LONGEST_LABEL)
                .replace("\\", "\\\\")
                .replace("\"", "\\\"");
    }

    private static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : "NaN";
    }
}
