package dev.fabricbench.remote.problem;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the valid name that a misspelt one was probably meant to be. */
public final class Suggestions {
    private static final DamerauLevenshteinDistance EDITS = new DamerauLevenshteinDistance();

    private Suggestions() {}

    /** Gives, for instance, "unknown key 'transprot'. Did you mean 'transport'?". */
    public static String unknown(String kind, String name, Collection<String> valid) {
        return "unknown " + kind + " '" + name + "'."
                + nearest(name, valid)
                        .map(near -> " Did you mean '" + near + "'?")
                        .orElse("");
    }

    public static Optional<String> nearest(String name, Collection<String> valid) {
        int allowed = Math.max(2, name.length() / 3);
        return valid.stream()
                .filter(candidate -> edits(name, candidate) <= allowed)
                .min(Comparator.<String>comparingInt(candidate -> edits(name, candidate))
                        .thenComparing(Comparator.naturalOrder()));
    }

    private static int edits(String from, String to) {
        return EDITS.apply(from.toLowerCase(Locale.ROOT), to.toLowerCase(Locale.ROOT));
    }
}
