package dev.fabricbench.bench.tool;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;

import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;

/**
 * A tool with one program for each benchmark. The step's arguments begin with that program's name.
 *
 * @param example whole arguments, to show a user who gave no name
 */
public record BenchmarkSuite(String tool, List<String> programs, String example) {
    public String program(ToolArguments arguments) {
        String name = arguments.words().stream()
                .findFirst()
                .filter(word -> !word.startsWith("-"))
                .orElseThrow(() -> mistake("begin with the name of a program, as in '" + example + "'."));
        if (!programs.contains(name)) {
            throw mistake(Suggestions.unknown(tool + " program", name, programs));
        }
        return name;
    }

    /** The name of the program that was found for a launch. */
    public static String program(Placement placement) {
        String path = placement.first().software().program();
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** What follows the program's name. */
    public static ToolArguments options(ToolArguments arguments) {
        return new ToolArguments(arguments.words().stream().skip(1).toList());
    }
}
