package dev.fabricbench.bench.tool;

import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;

/** The tools that a step can name. */
public final class Tools {
    private static final List<Tool> ALL = List.of(
            new Imb(),
            new UcxPerftest(),
            new Osu(),
            new NcclTests(),
            new Perftest(),
            new Iperf3(),
            new Shuffle(),
            new Pdsh());

    private Tools() {}

    public static List<String> names() {
        return ALL.stream().map(Tool::name).toList();
    }

    public static Tool named(String name) {
        return ALL.stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow(() -> ProblemException.taskFailed(Suggestions.unknown("tool", name, names())
                        + " The tools are " + String.join(", ", names()) + "."));
    }
}
