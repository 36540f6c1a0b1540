package dev.fabricbench.bench.collective;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Tells several bad hosts from healthy ones behind one bad switch. Both kinds do badly beside every good partner.
 *
 * @param hosts all that are searched, with those of a leaf switch as neighbours
 * @param leaves by host, where known
 */
record SharedCause(List<Culprit> found, List<String> hosts, Map<String, String> leaves) {
    /**
     * Goes on with whether the cause lies outside the hosts.
     *
     * @param badGroups those in which the fault first showed
     */
    Stage decide(List<List<String>> badGroups, Function<Boolean, Stage> then) {
        boolean several = found.size() > 1;
        if (several
                && leaf().isPresent()
                && hosts.stream().map(leaves::get).filter(leaf().get()::equals).count() == found.size()) {
            return then.apply(true);
        }
        if (found.get(0).trials().get(0).hosts().size() > 2) {
            // They were good in pairs, so pairing them again would show nothing.
            return several && (leaf().isPresent() || anyAreNeighbours())
                    ? then.apply(true)
                    : withAndWithout(badGroups, then);
        }
        if (!several) {
            return then.apply(false);
        }
        if (2 * found.size() > hosts.size() && !allFailed()) {
            // The few others may just be closer to each other, such as in one NVLink domain.
            return then.apply(true);
        }
        // Hosts behind one bad uplink are good with each other. Chance must not hide that, so they meet several times.
        return new Stage(
                Collections.nCopies(allFailed() ? 2 : 3, Splits.inGroupsOf(2, names())).stream()
                        .flatMap(List::stream)
                        .toList(),
                results -> then.apply(results.stream().anyMatch(pair -> !pair.fallsBehind(slowestControl()))));
    }

    /** In the order of all hosts. */
    List<String> names() {
        Set<String> names = found.stream().map(Culprit::host).collect(toSet());
        return hosts.stream().filter(names::contains).toList();
    }

    /** The switch that they all hang on. */
    Optional<String> leaf() {
        Set<Optional<String>> all = found.stream()
                .map(culprit -> Optional.ofNullable(leaves.get(culprit.host())))
                .collect(toSet());
        return all.size() == 1 ? all.iterator().next() : Optional.empty();
    }

    boolean allFailed() {
        return found.stream().flatMap(culprit -> culprit.trials().stream()).allMatch(GroupResult::failed);
    }

    /** The partners may all lie beyond a slow link. So the first bad group must be bad again, and good without them. */
    private Stage withAndWithout(List<List<String>> badGroups, Function<Boolean, Stage> then) {
        List<String> names = names();
        List<String> with = badGroups.stream()
                .filter(group -> group.contains(names.get(0)))
                .findFirst()
                .orElseThrow();
        List<String> without =
                with.stream().filter(host -> !names.contains(host)).toList();
        if (without.size() < 2) {
            return then.apply(true);
        }
        List<String> control = found.get(0).controls().get(0).hosts().subList(0, without.size());
        return new Stage(
                List.of(with, with, without, control),
                results -> then.apply(!results.get(0).fallsBehind(slowestControl())
                        || !results.get(1).fallsBehind(slowestControl())
                        || results.get(2).failed()
                        || results.get(2).fallsBehind(results.get(3).speed())));
    }

    private double slowestControl() {
        return found.get(0).controls().stream()
                .mapToDouble(GroupResult::speed)
                .min()
                .orElse(0);
    }

    private boolean anyAreNeighbours() {
        Set<String> names = Set.copyOf(names());
        return IntStream.range(1, hosts.size())
                .anyMatch(place -> names.contains(hosts.get(place - 1)) && names.contains(hosts.get(place)));
    }
}
