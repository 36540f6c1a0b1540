package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.Locale;
import java.util.Optional;

/** The variables of one host, as rendered text. */
@FunctionalInterface
public interface HostVariables {
    /** Returns the variable's text, or nothing if it is undefined or null. */
    Optional<String> text(String name);

    /** Puts the value of a keyword or flag beneath the variables, which outrank it. */
    default HostVariables orElse(String name, Optional<String> fallback) {
        return wanted -> wanted.equals(name) ? text(wanted).or(() -> fallback) : text(wanted);
    }

    /** Returns the first of several spellings that has a value. */
    default Optional<String> first(String... names) {
        for (String name : names) {
            Optional<String> value = text(name);
            if (value.isPresent() && !value.get().isEmpty()) {
                return value;
            }
        }
        return Optional.empty();
    }

    default Optional<Boolean> flag(String... names) {
        return first(names).map(value -> switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y", "t", "1" -> true;
            case "false", "no", "off", "n", "f", "0" -> false;
            default ->
                throw ProblemException.failed(names[names.length - 1] + " must be true or false, not '" + value + "'.");
        });
    }

    default Optional<Integer> number(int least, int most, String... names) {
        return first(names).map(value -> {
            try {
                int number = Integer.parseInt(value.strip());
                if (number >= least && number <= most) {
                    return number;
                }
            } catch (NumberFormatException e) {
                // Reported below, like a number out of range.
            }
            throw ProblemException.failed(names[names.length - 1] + " must be a whole number from " + least + " to "
                    + most + ", not '" + value + "'.");
        });
    }
}
