package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.sweep.isolation.PassThreshold;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.sweep.isolation.Reading;
import dev.fabricbench.bench.sweep.isolation.SweepAnalysis;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Draws a sweep's verdict. It accepts only if all was measured on proven paths, and every slow reading is accounted for. */
record SweepConclusion(Sweep sweep, SweepLog log, SweepAnalysis analysis, HostMemoryRetests hostMemory) {
    /**
     * Draws it.
     *
     * @param screened whether the screening came to its end
     * @param narrowed what was found of the number of rails that the hosts can feed
     */
    StepConclusion draw(boolean screened, List<Finding> narrowed) {
        List<Finding> findings = new ArrayList<>(sweep.cluster().absences());
        findings.addAll(log.failedEnds().findings());
        analysis.findings().stream()
                .map(finding -> finding.code().equals("pairs-unproven")
                        ? finding.shownBy(log.lackOfProof().stream().toList())
                        : hostMemory.explain(finding, analysis))
                .forEach(findings::add);
        findings.addAll(narrowed);
        Set<String> named = findings.stream()
                .filter(Finding::isError)
                .flatMap(finding -> finding.hosts().stream())
                .collect(toSet());
        if (screened) {
            unmeasured(named).ifPresent(findings::add);
        } else {
            findings.add(Finding.warning(
                    "sweep-incomplete",
                    "The sweep was cut short, so it clears nobody.",
                    "Finish it with --resume while the nodes exist."));
        }
        boolean doubtful = analysis.doubtful()
                || findings.stream()
                        .anyMatch(finding -> Set.of("node-suspect", "sweep-incomplete", "gpu-path-slow")
                                .contains(finding.code()));
        findings.addAll(peersOnly());
        Coverage coverage = new Coverage(sweep, log, analysis.thresholds());
        return new StepConclusion(
                verdict(findings, doubtful),
                List.copyOf(findings),
                coverage.checked(),
                coverage.notChecked(),
                rails(),
                sweep.cluster().switches());
    }

    /** A latency's few bytes cannot be proven. With no bound on it either, there is nothing to accept. */
    private Verdict verdict(List<Finding> findings, boolean doubtful) {
        if (findings.stream().anyMatch(Finding::isError)) {
            return Verdict.REJECT;
        }
        if (doubtful) {
            return Verdict.INCONCLUSIVE;
        }
        if (findings.stream().anyMatch(finding -> finding.code().equals("pairs-unproven"))) {
            return Verdict.UNJUDGED;
        }
        boolean boundUnknown = analysis.thresholds().entrySet().stream()
                .anyMatch(rail -> rail.getKey().criterion().bound().isPresent()
                        && rail.getValue().expected().isEmpty());
        return boundUnknown ? Verdict.INCONCLUSIVE : Verdict.ACCEPT;
    }

    /** The hosts with an adapter that has no reading, as when all its partners dropped out. */
    private Optional<Finding> unmeasured(Set<String> named) {
        Set<String> focus = sweep.design().pairing().focus();
        Set<String> hosts = new LinkedHashSet<>();
        for (Rail rail : sweep.cluster().rails()) {
            Set<String> measured = log.allSheets().stream()
                    .filter(sheet -> sheet.rail().equals(rail))
                    .flatMap(sheet -> sheet.readings().stream())
                    .flatMap(reading -> reading.pair().hosts().stream())
                    .collect(toSet());
            rail.hosts().stream()
                    .filter(host -> !measured.contains(host) && !named.contains(host))
                    .filter(host -> focus.isEmpty() || focus.contains(host))
                    .forEach(hosts::add);
        }
        return hosts.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.warning(
                                "node-suspect",
                                "Not every adapter could be measured, for want of a partner.",
                                "Sweep again with more partners, or with nodes that are good.")
                        .onHosts(List.copyOf(hosts)));
    }

    private List<Finding> peersOnly() {
        return analysis.thresholds().entrySet().stream()
                .filter(rail -> rail.getValue().expected().isEmpty())
                .map(rail -> Finding.warning(
                        "peers-only",
                        "The pairs on " + rail.getKey().rail().path().name()
                                + " were held only against each other, so an evenly slow cluster would pass."
                                + (rail.getKey().criterion().bound().isPresent()
                                        ? " The link's rate is not known."
                                        : ""),
                        rail.getKey().rail().path().hasSlowVerbs()
                                ? "Only MPI fills an Omni-Path link, so sweep with -e sweep_tool=imb to hold the pairs against it."
                                : "Give the step an expectation, such as {metric: bandwidth, at_least: 90 Gb/s}."))
                .distinct()
                .toList();
    }

    private List<StepConclusion.Rail> rails() {
        return sweep.cluster().rails().stream()
                .map(rail -> {
                    Optional<PassThreshold> threshold = log.allSheets().stream()
                            .filter(sheet -> sheet.rail().equals(rail))
                            .findFirst()
                            .map(analysis.thresholds()::get)
                            .filter(known -> known.peers() > Reading.FAILED);
                    return new StepConclusion.Rail(
                            rail.path().name(),
                            rail.devices(List.of()),
                            rail.rate().orElse(null),
                            threshold.map(known -> known.value(known.peers())).orElse(null),
                            threshold.map(known -> known.value(known.bar())).orElse(null));
                })
                .toList();
    }
}
