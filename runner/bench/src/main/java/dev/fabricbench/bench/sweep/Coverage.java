package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.sweep.isolation.PassThreshold;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.sweep.isolation.RailReadings;
import dev.fabricbench.bench.sweep.isolation.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Says what a sweep checked and against what, and what it could have missed. */
record Coverage(Sweep sweep, SweepLog log, Map<RailReadings, PassThreshold> thresholds) {
    List<String> checked() {
        List<String> sentences = new ArrayList<>();
        SweepDesign design = sweep.design();
        for (RailLayout layout : sweep.cluster().layouts()) {
            Rail rail = layout.rails().get(0);
            long all = (long) rail.hosts().size() * (rail.hosts().size() - 1) / (design.oneWay() ? 1 : 2);
            long pairs = log.pairsScreened(rail);
            String bounds = thresholds.entrySet().stream()
                    .filter(sheet -> layout.rails().contains(sheet.getKey().rail()))
                    .filter(sheet -> sheet.getValue().peers() > Reading.FAILED)
                    .map(sheet ->
                            sheet.getValue().bound() + " (" + sheet.getValue().source() + ")")
                    .distinct()
                    .collect(joining(" and "));
            if (!bounds.isEmpty()) {
                sentences.add((pairs == all ? "All " + Words.count(all, "pair") : pairs + " of " + all + " pairs")
                        + " of "
                        + Words.count(rail.hosts().size(), "node") + " on "
                        + Words.count(layout.rails().size(), "rail")
                        + " of " + layout.whole().name() + " were held to " + bounds
                        + (design.pairing().duration().isPresent() ? ", for " + Words.roughly(log.underLoad()) : "")
                        + ".");
            }
        }
        if (log.redone() > 0) {
            sentences.add("The run was resumed, and made up for " + Words.count(log.redone(), "launch")
                    + " that had failed or been interrupted.");
        }
        return sentences;
    }

    List<String> notChecked() {
        List<String> sentences = new ArrayList<>();
        SweepDesign design = sweep.design();
        if (!design.coversAllPairs()) {
            sentences.add(
                    "A slow route between two nodes that did not meet could have been missed; pairs: all measures them all.");
        }
        if (design.pairing().duration().isEmpty()) {
            sentences.add(
                    "A fault that is rare, or comes with heat, could have been missed; the playbook burn-in looks for those.");
        }
        sentences.addAll(sweep.cluster().topologyGaps());
        return sentences;
    }
}
