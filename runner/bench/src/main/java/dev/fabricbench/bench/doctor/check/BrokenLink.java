package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.NeighbourLink;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A way from one node to the next that does not work.
 *
 * @param suspect the end that is more likely at fault
 */
record BrokenLink(HostFacts from, NeighbourLink link, HostFacts suspect) {
    /** The far end is suspected, unless it gets through to its own next node while nothing gets through to this one. */
    static List<BrokenLink> in(ClusterFacts facts, Predicate<NeighbourLink> isBroken) {
        List<BrokenLink> broken = new ArrayList<>();
        for (HostFacts from : facts.nodes()) {
            for (NeighbourLink link :
                    from.reach().links().stream().filter(isBroken).toList()) {
                Predicate<NeighbourLink> alsoBroken = isBroken.and(other -> other.rail() == link.rail());
                HostFacts to = facts.node(link.peer());
                boolean cutOff = facts.nodes().stream()
                        .flatMap(node -> node.reach().links().stream())
                        .anyMatch(alsoBroken.and(other -> other.peer().equals(from.name())));
                boolean peerGetsOn = to.reach().links().stream().noneMatch(alsoBroken);
                broken.add(new BrokenLink(from, link, cutOff && peerGetsOn ? from : to));
            }
        }
        return broken;
    }

    /** Whether one of the paths needs the link. */
    boolean carries(List<NetworkPath> paths) {
        return paths.stream()
                .anyMatch(path -> path.deviceNames(List.of(from.name())).contains(link.device()));
    }

    void note(CheckResults notes, Finding finding) {
        List<String> devices = link.byName()
                ? suspect.reach().links().stream()
                        .filter(NeighbourLink::byName)
                        .flatMap(own -> own.route().stream())
                        .toList()
                : List.of(suspect.name().equals(from.name()) ? link.device() : link.peerDevice());
        String way = "from " + from.name() + " to " + link.peer() + (link.byName() ? "" : " at " + link.address());
        notes.add(suspect, finding.onDevices(devices).shownBy(List.of(way)));
    }
}
