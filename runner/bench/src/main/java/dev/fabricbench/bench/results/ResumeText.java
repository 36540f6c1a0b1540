package dev.fabricbench.bench.results;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says of a resumed run what was interrupted, and what has stopped counting since. */
final class ResumeText {
    private ResumeText() {}

    static Optional<String> of(Run run) {
        if (run.resumptions().isEmpty()) {
            return Optional.empty();
        }
        List<String> sentences = new ArrayList<>();
        run.resumptions().forEach(one -> sentences.add(interruption(one)));

        int repeated = run.tallies().stream().mapToInt(LaunchTally::repeated).sum();
        if (repeated > 0) {
            sentences.add(Words.count(repeated, "launch") + " that had not succeeded "
                    + (repeated == 1 ? "was" : "were") + " made again.");
        }
        Set<String> standing = run.observations().stream().map(ResumeText::name).collect(toSet());
        List<String> mended = run.resumptions().stream()
                .flatMap(one -> one.errors().stream())
                .map(ResumeText::name)
                .filter(name -> !standing.contains(name))
                .distinct()
                .toList();
        if (!mended.isEmpty() && run.complete()) {
            sentences.add("Found before, and no longer found: " + Words.names(mended, "; ") + ".");
        }
        return Optional.of(String.join(" ", sentences));
    }

    private static String interruption(Resumption one) {
        String launches = " after " + Words.count(one.launches(), "launch");
        return "The run was "
                + (one.interrupted() == null
                        ? "resumed" + launches
                        : "interrupted in step '" + one.interrupted() + "'" + launches + ", and resumed")
                + " at " + Words.time(one.started()) + "."
                + one.restarted().stream()
                        .map(step -> " Step '" + step + "' began anew, on the nodes that were good by then.")
                        .collect(joining());
    }

    private static String name(Finding finding) {
        return (Words.names(finding.hosts()) + " [" + finding.code() + "]").strip();
    }
}
