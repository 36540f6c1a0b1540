package dev.fabricbench.bench.repair;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The findings that blame each node. */
public record Blame(Map<String, List<Finding>> byHost) {
    /** Any other error of a single launch names all of its hosts, of which most are healthy. */
    private static final Set<String> PINNED_BY_A_LAUNCH = Set.of("node-lost", "node-unusable");

    private static final Pattern CODE = Pattern.compile("\\[([a-z]+(?:-[a-z]+)*)](?= |$)");

    public static Blame of(Run run) {
        return of(Stream.of(
                        run.observations().stream(),
                        run.conclusions().values().stream().flatMap(conclusion -> conclusion.findings().stream()),
                        run.findings().stream()
                                .filter(finding -> PINNED_BY_A_LAUNCH.contains(finding.code())
                                        && finding.hosts().size() == 1))
                .flatMap(findings -> findings)
                .toList());
    }

    public static Blame of(List<Finding> findings) {
        Map<String, List<Finding>> byHost = new LinkedHashMap<>();
        findings.stream()
                .filter(Finding::blames)
                .distinct()
                .forEach(finding -> finding.hosts()
                        .forEach(host -> byHost.computeIfAbsent(host, unused -> new ArrayList<>())
                                .add(finding)));
        return new Blame(Collections.unmodifiableMap(byHost));
    }

    /** For each node, its findings on one line: {@code [node-slow] ib1: 19.8 Mb/s on fabric-tcp, expected ...}. */
    public Map<String, String> reasons() {
        Map<String, String> reasons = new LinkedHashMap<>();
        byHost.forEach((host, findings) ->
                reasons.put(host, findings.stream().map(Blame::reason).collect(joining(" "))));
        return reasons;
    }

    /** The codes in one of {@link #reasons}. */
    static List<String> codesIn(String reason) {
        return CODE.matcher(reason)
                .results()
                .map(code -> code.group(1))
                .distinct()
                .toList();
    }

    private static String reason(Finding finding) {
        String link = finding.code().startsWith("link-") && finding.hosts().size() == 2
                ? " " + String.join(" to ", finding.hosts())
                : "";
        String place = (link + " " + String.join(", ", finding.devices())).strip();
        return "[" + finding.code() + "] " + (place.isEmpty() ? "" : place + ": ") + finding.message();
    }
}
