package dev.fabricbench.bench.tool;

import dev.fabricbench.bench.parse.FailureSignatures;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;
import java.util.regex.Pattern;

/** A list of tools, and the questions that are asked of them all. */
public record Toolbox(List<Tool> tools) {
    /** The kernel keeps this many characters of a process's name. */
    private static final int LONGEST_PROCESS_NAME = 15;

    public Toolbox {
        tools = List.copyOf(tools);
    }

    public List<String> names() {
        return tools.stream().map(Tool::name).toList();
    }

    public Tool named(String name) {
        return tools.stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow(() -> ProblemException.failed(Suggestions.unknown("tool", name, names())
                        + " The tools are " + String.join(", ", names()) + "."));
    }

    /** Whether a process of this name is one of a tool's. */
    public boolean hasProcess(String name) {
        return tools.stream()
                .flatMap(tool -> tool.processNames().stream())
                .map(pattern -> Pattern.compile(pattern).matcher(name))
                .anyMatch(match -> match.matches() || (name.length() == LONGEST_PROCESS_NAME && match.hitEnd()));
    }

    /** The tools whose lines the output has. */
    public List<Tool> recognise(ToolOutput output) {
        ToolOutput brief = output.withoutRepeats();
        return tools.stream().filter(tool -> tool.reader().recognises(brief)).toList();
    }

    /** The failures that any of them knows, for a log that could be anyone's. */
    public FailureSignatures failures() {
        return tools.stream()
                .map(tool -> tool.reader().failures())
                .reduce(FailureSignatures::and)
                .orElseThrow();
    }
}
