package dev.fabricbench.bench.doctor.facts;

import java.util.List;
import java.util.Map;

/**
 * How a node gets through to the others.
 *
 * @param resolved by name, the IPv4 address that it stands for on this node, or an empty text
 */
public record Connectivity(Map<String, String> resolved, List<LoginAttempt> logins, List<NeighbourLink> links) {
    static final Connectivity UNTRIED = new Connectivity(Map.of(), List.of(), List.of());

    public List<NeighbourLink> fabricLinks() {
        return links.stream().filter(link -> !link.byName()).toList();
    }
}
