package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.Finding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of failures.yaml: how a known failure shows in a log.
 *
 * @param patterns any line that matches one shows it; a group named {@code host} names a node
 * @param needs a pattern that some line must match as well
 * @param unless a pattern that no line may match
 * @param symptom whether it says only that something went wrong, and gives way to a finding that says why
 * @param onlyWithoutResults whether healthy runs print the same lines
 */
record Signature(
        String code,
        Finding.Severity severity,
        List<Pattern> patterns,
        @Nullable Pattern needs,
        @Nullable Pattern unless,
        boolean symptom,
        boolean onlyWithoutResults,
        String message,
        String fix) {
    private static final int MOST_LINES = 3;
    private static final String HOST = "(?<host>";

    Optional<Finding> in(List<String> lines) {
        Set<String> showing = new LinkedHashSet<>();
        Set<String> hosts = new LinkedHashSet<>();
        for (Pattern pattern : patterns) {
            for (String line : lines) {
                Matcher match = pattern.matcher(line);
                if (match.find()) {
                    showing.add(line);
                    if (pattern.pattern().contains(HOST)) {
                        hosts.add(match.group("host"));
                    }
                }
            }
        }
        if (showing.isEmpty()
                || (needs != null && !anyMatches(lines, needs))
                || (unless != null && anyMatches(lines, unless))) {
            return Optional.empty();
        }
        return Optional.of(new Finding(code, severity, message, fix)
                .onHosts(List.copyOf(hosts))
                .shownBy(showing.stream().limit(MOST_LINES).toList()));
    }

    private static boolean anyMatches(List<String> lines, Pattern pattern) {
        return lines.stream().anyMatch(pattern.asPredicate());
    }
}
