package dev.fabricbench.bench.doctor.facts;

import java.util.List;
import java.util.Map;

/**
 * How a node gets through to the others.
 *
 * @param resolved by name, the IPv4 address that it stands for on this node, or an empty text
 */
public record Reach(Map<String, String> resolved, List<Login> logins, List<Link> links) {
    static final Reach UNTRIED = new Reach(Map.of(), List.of(), List.of());

    public List<Link> fabricLinks() {
        return links.stream().filter(link -> !link.byName()).toList();
    }
}
