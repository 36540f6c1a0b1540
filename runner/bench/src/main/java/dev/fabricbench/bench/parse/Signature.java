package dev.fabricbench.bench.parse;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Labelled;
import dev.fabricbench.bench.results.Transport;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a failures.yaml: how a known failure shows in a log.
 *
 * @param patterns any line that matches one shows it; a group named {@code host} names a node
 * @param needs a pattern that some line must match as well
 * @param unless a pattern that no line may match
 * @param ncclOver what NCCL must have sent over, if its log says
 * @param onlyWithoutResults whether healthy runs print the same lines
 * @param ofItsNode whether the node that printed the line has the fault
 * @param explains the codes of what follows from it, which are then not shown beside it
 */
record Signature(
        String code,
        Finding.Severity severity,
        Role role,
        List<Pattern> patterns,
        @Nullable Pattern needs,
        @Nullable Pattern unless,
        Transport.@Nullable Kind ncclOver,
        boolean onlyWithoutResults,
        boolean ofItsNode,
        List<String> explains,
        String message,
        String fix) {
    static final int MOST_LINES = 3;

    private static final String HOST = "(?<host>";

    /** How NCCL, UCX and nccl-tests name the host of a line. */
    private static final Pattern PRINTER = Pattern.compile(
            "(?<![\\w.-])([\\w.-]+)(?::\\d+(?::\\d+)? \\[\\d+\\] |:\\d+ *:\\w+\\] |: Test (?:CUDA|NCCL) failure)");

    /** How much it tells. Of the effects and symptoms only the first is shown, and only if no error is a cause. */
    enum Role implements Labelled {
        CAUSE,
        EFFECT,
        SYMPTOM
    }

    Signature {
        role = requireNonNullElse(role, Role.CAUSE);
        patterns = requireNonNullElse(patterns, List.of());
        explains = requireNonNullElse(explains, List.of());
    }

    Finding finding() {
        return new Finding(code, severity, message, fix);
    }

    Optional<Finding> in(List<String> lines, List<Transport> nccl) {
        Set<String> showing = new LinkedHashSet<>();
        Set<String> hosts = new LinkedHashSet<>();
        for (Pattern pattern : patterns) {
            Matcher match = pattern.matcher("");
            for (String line : lines) {
                if (match.reset(line).find()) {
                    showing.add(line);
                    if (pattern.pattern().contains(HOST)) {
                        hosts.add(match.group("host"));
                    } else if (ofItsNode) {
                        PRINTER.matcher(line).results().limit(1).forEach(printer -> hosts.add(printer.group(1)));
                    }
                }
            }
        }
        if (showing.isEmpty()
                || !appliesOver(nccl)
                || (needs != null && !anyMatches(lines, needs))
                || (unless != null && anyMatches(lines, unless))) {
            return Optional.empty();
        }
        return Optional.of(finding()
                .onHosts(List.copyOf(hosts))
                .shownBy(showing.stream().limit(MOST_LINES).toList()));
    }

    /** A plug-in whose name tells nothing is there for RDMA. */
    private boolean appliesOver(List<Transport> nccl) {
        return ncclOver == null
                || nccl.isEmpty()
                || nccl.stream()
                        .map(route -> route.kind() == Transport.Kind.UNKNOWN ? Transport.Kind.RDMA : route.kind())
                        .anyMatch(kind -> kind == ncclOver);
    }

    private static boolean anyMatches(List<String> lines, Pattern pattern) {
        return lines.stream().anyMatch(pattern.asPredicate());
    }
}
