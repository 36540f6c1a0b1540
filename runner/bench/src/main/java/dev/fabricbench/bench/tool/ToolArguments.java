package dev.fabricbench.bench.tool;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The words of a tool's command line. */
public record ToolArguments(List<String> words) {
    public ToolArguments {
        words = List.copyOf(words);
    }

    public boolean has(String flag) {
        return words.contains(flag);
    }

    /** The value of the last such option; after a one-letter option it may follow without a space. */
    public Optional<String> value(String option) {
        for (int place = words.size() - 1; place >= 0; place--) {
            String word = words.get(place);
            if (word.equals(option) && place + 1 < words.size()) {
                return Optional.of(words.get(place + 1));
            }
            if (option.length() == 2 && word.length() > 2 && word.startsWith(option)) {
                return Optional.of(word.substring(2));
            }
        }
        return Optional.empty();
    }

    /** The error for arguments that a tool refuses. */
    public static ProblemException mistake(String message) {
        return ProblemException.failed("args: " + message);
    }

    /** Adds the option unless it is there. */
    public ToolArguments withDefault(String option, String value) {
        return value(option).isPresent()
                ? this
                : new ToolArguments(
                        Stream.concat(words.stream(), Stream.of(option, value)).toList());
    }
}
