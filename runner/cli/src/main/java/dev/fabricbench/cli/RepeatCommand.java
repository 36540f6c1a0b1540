package dev.fabricbench.cli;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The command line as it is stored with the results. */
final class RepeatCommand {
    private static final String HIDDEN = "<hidden>";
    private static final Pattern SECRET = Pattern.compile(
            "(?i)(pass|pwd|secret|token|key|credential|auth)[\\w-]*[\"']?\\s*[=:]|--?[\\w-]*(pass|secret|token|key)[\\w-]*\\s|://[^/\\s]*@|://\\S*\\?");

    private RepeatCommand() {}

    /**
     * Leaves out the results folder, which a repeat cannot reuse, the values of {@code -e} that are not known to be
     * harmless, and any other argument that seems to hold a secret.
     *
     * @param extraVariables the values of {@code -e}, which may stand alone or be joined to an option
     */
    static String of(List<String> arguments, List<String> extraVariables) {
        List<String> words = new ArrayList<>(List.of("java", "-jar", "runner.jar"));
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (argument.equals("--results") && rest.hasNext()) {
                rest.next();
            } else if (!argument.startsWith("--results=") && !argument.equals("--resume")) {
                words.add(extraVariables.stream()
                        .filter(value ->
                                argument.equals(value) || (argument.startsWith("-") && argument.endsWith(value)))
                        .max(Comparator.comparingInt(String::length))
                        .filter(value -> !value.isEmpty())
                        .map(value -> argument.substring(0, argument.length() - value.length()) + variables(value))
                        .orElseGet(() -> other(argument)));
            }
        }
        return ShellWords.join(words);
    }

    private static String other(String argument) {
        if (argument.startsWith("--private-key=") || !SECRET.matcher(argument).find()) {
            return argument;
        }
        return argument.matches("(?s)--[\\w-]+=.*")
                ? argument.substring(0, argument.indexOf('=') + 1) + HIDDEN
                : HIDDEN;
    }

    private static String variables(String argument) {
        if (argument.startsWith("@")) {
            return argument;
        }
        Map<String, @Nullable Object> given = ExtraVariables.read(List.of(argument));
        if (given.entrySet().stream().allMatch(RepeatCommand::isHarmless)
                && !SECRET.matcher(argument).find()) {
            return argument;
        }
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        given.entrySet()
                .forEach(variable -> shown.put(variable.getKey(), isHarmless(variable) ? variable.getValue() : HIDDEN));
        boolean simple = shown.values().stream()
                .allMatch(value -> value instanceof String text && text.matches("[^\\s'\"\\\\]*"));
        return simple
                ? shown.entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + variable.getValue())
                        .collect(joining(" "))
                : Json.MAPPER.valueToTree(shown).toString();
    }

    private static boolean isHarmless(Map.Entry<String, @Nullable Object> variable) {
        return HarmlessVariables.contains(variable.getKey())
                && !SECRET.matcher(String.valueOf(variable.getValue())).find();
    }
}
