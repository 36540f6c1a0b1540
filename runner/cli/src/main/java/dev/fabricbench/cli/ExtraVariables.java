package dev.fabricbench.cli;

import dev.fabricbench.engine.playbook.KeyValues;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.yaml.VariableFiles;
import dev.fabricbench.engine.yaml.Yaml;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the values of {@code -e}: pairs, a YAML or JSON mapping, or {@code @FILE}. Later ones win. */
final class ExtraVariables {
    private ExtraVariables() {}

    static Map<String, @Nullable Object> read(List<String> arguments) {
        Problems problems = new Problems();
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        arguments.forEach(argument -> problems.attempt(() -> read(argument)).ifPresent(variables::putAll));
        problems.throwIfAny(ProblemException.Category.CANNOT_START);
        return variables;
    }

    /** No message repeats the argument, which may hold a secret. */
    private static Map<String, @Nullable Object> read(String argument) {
        if (argument.startsWith("@")) {
            return VariableFiles.read(UserPaths.expand(argument.substring(1)));
        }
        if (argument.startsWith("{") || argument.startsWith("[")) {
            if (Yaml.parse(argument, "-e") instanceof YamlNode.Mapping mapping) {
                return mapping.byName();
            }
            throw ProblemException.cannotStart("-e takes a mapping, not a list.");
        }
        Map<String, @Nullable Object> pairs = KeyValues.parse(argument);
        if (pairs.containsKey(KeyValues.FREE_FORM)) {
            throw ProblemException.cannotStart("-e takes name=value, a JSON mapping or @FILE."
                    + " A value with spaces needs quotes of its own: -e \"args='pingpong -msglog 27:28'\".");
        }
        return pairs;
    }
}
