package dev.fabricbench.bench.collective;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs each suspect beside good hosts several times. One good result, or one bad control, spares it. */
final class Confirmation {
    private final GoodHosts partners;
    private final Function<List<Culprit>, Stage> then;
    private final Map<String, List<GroupResult>> trials = new LinkedHashMap<>();
    private final List<GroupResult> controls = new ArrayList<>();
    private final int suspects;

    Confirmation(List<String> suspects, GoodHosts partners, Function<List<Culprit>, Stage> then) {
        this.partners = partners;
        this.then = then;
        this.suspects = suspects.size();
        suspects.forEach(host -> trials.put(host, new ArrayList<>()));
    }

    Stage next() {
        if (trials.isEmpty() || controls.size() >= trialsNeeded()) {
            return then.apply(trials.entrySet().stream()
                    .map(entry -> new Culprit(entry.getKey(), List.copyOf(entry.getValue()), List.copyOf(controls)))
                    .toList());
        }
        List<List<String>> alone = trials.keySet().stream().map(List::of).toList();
        return new Stage(partners.controlAndGroupsFor(alone, controls.size()), this::after);
    }

    private Stage after(List<GroupResult> results) {
        controls.add(results.get(0));
        int place = 1;
        for (List<GroupResult> ofSuspect : trials.values()) {
            ofSuspect.add(results.get(place++));
        }
        DoubleSummaryStatistics speeds =
                controls.stream().mapToDouble(GroupResult::speed).summaryStatistics();
        trials.values()
                .removeIf(ofSuspect ->
                        ofSuspect.stream().anyMatch(trial -> trial.spoiled() || !trial.fallsBehind(speeds.getMax())));
        // A poor control spares all or none. Otherwise one of several hosts behind a bad switch might be left as if
        // alone.
        if (!allTrials().allMatch(trial -> trial.fallsBehind(speeds.getMin()))) {
            trials.clear();
        }
        return next();
    }

    /** Chance slows a launch more readily than it breaks one, and has more to work on with more suspects. */
    private int trialsNeeded() {
        int needed = allTrials().allMatch(GroupResult::hung) ? 3 : allTrials().allMatch(GroupResult::failed) ? 4 : 5;
        return needed + (int) Math.log10(suspects);
    }

    private Stream<GroupResult> allTrials() {
        return trials.values().stream().flatMap(List::stream);
    }
}
