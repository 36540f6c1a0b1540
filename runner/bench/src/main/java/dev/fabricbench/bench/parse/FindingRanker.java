package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.results.Finding;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Leaves one finding for each fault: a cause outranks its effects, and an effect outranks a symptom. */
public final class FindingRanker {
    private static final List<Signature> ORDER = FailureSignatures.common();
    private static final Map<String, Signature> BY_CODE =
            ORDER.stream().collect(toMap(Signature::code, signature -> signature, (first, later) -> first));

    private FindingRanker() {}

    /** The findings may be from several logs of one launch. Those without a signature count as causes. */
    public static List<Finding> rank(List<Finding> findings) {
        List<Finding> merged = merge(findings);
        List<Finding> causes = merged.stream()
                .filter(finding -> role(finding) == Signature.Role.CAUSE)
                .toList();
        Stream<Finding> consequence = merged.stream()
                .filter(finding -> role(finding) != Signature.Role.CAUSE)
                .filter(finding -> causes.stream().noneMatch(Finding::isError))
                .sorted(Comparator.comparingInt(finding -> ORDER.indexOf(BY_CODE.get(finding.code()))))
                .limit(1);
        List<Finding> shown = Stream.concat(causes.stream(), consequence).toList();
        boolean explained = shown.stream().anyMatch(Finding::isError);
        return shown.stream()
                .filter(finding -> !(explained && finding.code().equals(OutputReader.UNKNOWN)))
                .filter(finding -> shown.stream().noneMatch(cause -> explains(cause, finding)))
                .map(cause -> shown.stream()
                        .filter(effect -> explains(cause, effect))
                        .reduce(cause, (both, effect) -> join(both, effect.onHosts(List.of()))))
                .toList();
    }

    /** Whether it is a warning that a parser drew from the run as a whole, and so not about some line long past. */
    static boolean warnsOfWholeRun(Finding finding) {
        Signature signature = BY_CODE.get(finding.code());
        return finding.severity() == Finding.Severity.WARNING
                && (signature == null || signature.patterns().isEmpty());
    }

    /** Joins the findings that say the same of different lines or hosts. */
    static List<Finding> merge(List<Finding> findings) {
        Map<List<String>, Finding> merged = new LinkedHashMap<>();
        findings.forEach(
                finding -> merged.merge(List.of(finding.code(), finding.message()), finding, FindingRanker::join));
        return List.copyOf(merged.values());
    }

    /** The first, made as grave as the second and with its hosts and lines. */
    private static Finding join(Finding first, Finding second) {
        Finding.Severity severity = second.isError() ? second.severity() : first.severity();
        return new Finding(first.code(), severity, first.message(), first.fix())
                .onHosts(Stream.concat(first.hosts().stream(), second.hosts().stream())
                        .distinct()
                        .toList())
                .shownBy(Stream.concat(first.lines().stream(), second.lines().stream())
                        .distinct()
                        .limit(Math.max(first.lines().size(), Signature.MOST_LINES + 1))
                        .toList());
    }

    private static Signature.Role role(Finding finding) {
        Signature signature = BY_CODE.get(finding.code());
        return signature == null ? Signature.Role.CAUSE : signature.role();
    }

    private static boolean explains(Finding cause, Finding effect) {
        Signature signature = BY_CODE.get(cause.code());
        return signature != null && signature.explains().contains(effect.code());
    }
}
