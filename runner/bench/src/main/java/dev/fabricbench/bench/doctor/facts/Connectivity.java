package dev.fabricbench.bench.doctor.facts;

import dev.fabricbench.bench.fabric.ProbeOutput;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a node gets through to the others.
 *
 * @param answers the lines of reach.sh
 */
public record Connectivity(ProbeOutput answers, List<LoginAttempt> logins, List<NeighbourLink> links) {
    static final Connectivity UNTRIED = new Connectivity(ProbeOutput.of(Map.of()), List.of(), List.of());

    /** The IPv4 address that a name stands for on this node: an empty text if none, and nothing if it was not tried. */
    public Optional<String> resolved(String name) {
        return Optional.ofNullable(answers.entries().get("resolved/" + name));
    }

    /** Whether some try got no answer at all, as opposed to a refusal. */
    boolean metSilence() {
        return links.stream().anyMatch(link -> link.wasTried() && !link.isAlive())
                || logins.stream().anyMatch(login -> login.said().matches(".*(timed out|No route to host).*"));
    }

    public List<NeighbourLink> fabricLinks() {
        return links.stream().filter(link -> !link.byName()).toList();
    }
}
