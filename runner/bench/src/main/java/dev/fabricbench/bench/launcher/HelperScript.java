package dev.fabricbench.bench.launcher;

import dev.fabricbench.remote.connection.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A script of ours among a job's words. It travels with the command, so nothing is installed for it. */
public record HelperScript(String name, Script script) {
    private static final List<String> SHELL = List.of("sh", "-c");

    /** Joins resources as {@link Script#resource} does, and takes the file name of the last. */
    public static HelperScript of(Class<?> owner, String... resources) {
        return new HelperScript(resources[resources.length - 1], Script.resource(owner, resources));
    }

    public List<String> words(List<String> arguments) {
        return Stream.of(SHELL, List.of(script.text(), name), arguments)
                .flatMap(List::stream)
                .toList();
    }

    public List<String> words(String... arguments) {
        return words(List.of(arguments));
    }

    /** The words with each helper under its name, as people would call it. */
    static List<String> byName(List<String> words) {
        List<String> shown = new ArrayList<>();
        for (String word : words) {
            List<String> last = shown.subList(Math.max(0, shown.size() - SHELL.size()), shown.size());
            if (word.startsWith("#!") && last.equals(SHELL)) {
                last.clear();
            } else {
                shown.add(word);
            }
        }
        return shown;
    }
}
