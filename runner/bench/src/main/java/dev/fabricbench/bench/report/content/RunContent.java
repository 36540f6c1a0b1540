package dev.fabricbench.bench.report.content;

import dev.fabricbench.bench.repair.Blame;
import dev.fabricbench.bench.repair.NodeLists;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What all reports show of a run, worked out once.
 *
 * @param folder as the user names it
 * @param standing which nodes are good, bad and neither
 */
public record RunContent(Run run, Path folder, List<StepSection> sections, NodeLists standing) {
    public static RunContent of(Run run, Path folder) {
        return new RunContent(run, folder, StepSection.of(run), standing(run, folder));
    }

    /** The lists that the run wrote. They are behind if it was killed, and a run of format 1 wrote no bad nodes. */
    private static NodeLists standing(Run run, Path folder) {
        NodeLists written = NodeLists.read(folder);
        Map<String, String> bad = new LinkedHashMap<>(written.bad());
        bad.putAll(Blame.of(run).reasons());
        List<String> good =
                written.good().stream().filter(host -> !bad.containsKey(host)).toList();
        Map<String, String> uncleared = new LinkedHashMap<>(written.uncleared());
        run.steps().stream()
                .filter(Step::sweep)
                .flatMap(step -> step.hosts().stream())
                .forEach(host -> uncleared.putIfAbsent(host, "Its sweep did not run to the end."));
        good.forEach(uncleared::remove);
        bad.keySet().forEach(uncleared::remove);
        return new NodeLists(good, bad, uncleared);
    }

    public boolean hasSweep() {
        return run.steps().stream().anyMatch(Step::sweep);
    }
}
