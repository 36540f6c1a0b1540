package dev.fabricbench.bench.repair;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.connection.ShellWords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The commands that would take bad nodes out of Slurm's scheduling. They are printed, and never run. */
public final class DrainCommand {
    private DrainCommand() {}

    /** One command for the nodes that share a reason, which is the codes of their findings. */
    public static List<String> of(Map<String, String> reasons) {
        Map<String, String> nodesByCodes = reasons.keySet().stream()
                .collect(groupingBy(
                        node -> String.join(", ", Blame.codesIn(reasons.getOrDefault(node, ""))),
                        LinkedHashMap::new,
                        joining(",")));
        return nodesByCodes.entrySet().stream()
                .map(group -> "scontrol update NodeName=" + ShellWords.quote(group.getValue()) + " State=DRAIN Reason="
                        + ShellWords.quote(group.getKey().isEmpty() ? "fabricbench" : "fabricbench: " + group.getKey()))
                .toList();
    }
}
