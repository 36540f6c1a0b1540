package dev.fabricbench.bench.collective;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Looks for the hosts that spoil a collective. Pairs come first, since one round of them shows most faults, however many
 * hosts there are, and a hang costs its timeout in every round. A fault that needs a larger group is found by halving.
 */
final class Search {
    /** More bad parts than this are no fault of single nodes, and halving them would take many rounds. */
    private static final int MOST_PARTS = 8;

    private final List<Culprit> culprits = new ArrayList<>();
    private final List<GroupResult> failures = new ArrayList<>();
    private final Map<String, String> leaves;
    private List<String> hosts;
    private Optional<SharedCause> sharedCause = Optional.empty();
    private boolean anyWorked;
    private Optional<GroupResult> lastOfAll = Optional.empty();

    /** Makes neighbours of the hosts of a leaf, and keeps the first host first, as it starts the ranks. */
    Search(List<String> hosts, Map<String, String> leaves) {
        this.leaves = leaves;
        this.hosts = hosts.stream()
                .collect(groupingBy(host -> leaves.getOrDefault(host, ""), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /**
     * Begins after the planned launches.
     *
     * @param wentBadly whether those failed or missed an expectation. If not, a slow node still shows against its peers
     */
    Stage start(boolean wentBadly, boolean failed) {
        if (hosts.size() < 3) {
            return Stage.end();
        }
        Supplier<Stage> last = () -> failed && anyWorked ? repeatOnAll() : Stage.end();
        Supplier<Stage> threeQuarters = () ->
                wentBadly && anyWorked && hosts.size() >= 4 ? examine(Splits.withoutAQuarter(hosts), last) : last.get();
        return pairs(Splits.pairs(hosts, wentBadly), () -> anyWorked ? halve(hosts.size(), threeQuarters) : last.get());
    }

    List<Culprit> culprits() {
        return List.copyOf(culprits);
    }

    Optional<SharedCause> sharedCause() {
        return sharedCause;
    }

    /** The hosts that are not blamed. */
    List<String> remaining() {
        return hosts;
    }

    /** The last launch on all of the remaining hosts, if the search made one. */
    Optional<GroupResult> lastOfAll() {
        return lastOfAll;
    }

    /** The groups of the remaining hosts that failed. */
    List<GroupResult> unexplainedFailures() {
        Set<String> remaining = Set.copyOf(hosts);
        return failures.stream()
                .filter(group -> remaining.containsAll(group.hosts()))
                .toList();
    }

    boolean anyWorked() {
        return anyWorked;
    }

    private Stage pairs(List<List<List<String>>> ways, Supplier<Stage> otherwise) {
        return ways.isEmpty()
                ? otherwise.get()
                : examine(ways.get(0), () -> pairs(ways.subList(1, ways.size()), otherwise));
    }

    /** Goes on to quarters and eighths only while no group works, so that there is none to compare with. */
    private Stage halve(int size, Supplier<Stage> otherwise) {
        int half = (size + 1) / 2;
        if (half < 3) {
            return otherwise.get();
        }
        return run(
                Splits.inGroupsOf(half, hosts),
                results -> results.stream().allMatch(GroupResult::failed)
                        ? halve(half, otherwise)
                        : compare(results, otherwise));
    }

    private Stage examine(List<List<String>> groups, Supplier<Stage> otherwise) {
        return run(groups, results -> compare(results, otherwise));
    }

    /** A host is good if it was in a good group, and the others of each bad group are a part to narrow down. */
    private Stage compare(List<GroupResult> results, Supplier<Stage> otherwise) {
        double[] speeds = results.stream()
                .filter(result -> !result.failed())
                .mapToDouble(GroupResult::speed)
                .sorted()
                .toArray();
        if (speeds.length == 0) {
            return otherwise.get();
        }
        double usual = speeds[(int) Math.ceil(0.9 * (speeds.length - 1))];
        Set<String> good = results.stream()
                .filter(result -> !result.fallsBehind(usual))
                .flatMap(result -> result.hosts().stream())
                .collect(toSet());
        List<List<String>> bad = results.stream()
                .filter(result -> result.fallsBehind(usual))
                .map(GroupResult::hosts)
                .toList();
        List<List<String>> parts = bad.stream()
                .map(group ->
                        group.stream().filter(host -> !good.contains(host)).toList())
                .filter(part -> !part.isEmpty())
                .distinct()
                .toList();
        return narrow(
                parts,
                new GoodHosts(hosts, good, results.get(0).hosts().size()),
                usual,
                found -> found.isEmpty() ? otherwise.get() : decide(found, bad));
    }

    /** Halves the parts, each made up to the size at which the fault showed, until no more than two hosts are in one. */
    private Stage narrow(
            List<List<String>> parts, GoodHosts partners, double usual, Function<List<Culprit>, Stage> then) {
        List<List<String>> small =
                parts.stream().filter(part -> part.size() <= 2).toList();
        List<List<String>> halves = parts.stream()
                .filter(part -> part.size() > 2)
                .limit(MOST_PARTS)
                .flatMap(part -> Splits.halves(part).stream())
                .toList();
        if (halves.isEmpty()) {
            List<String> suspects =
                    small.stream().flatMap(List::stream).distinct().toList();
            return new Confirmation(suspects, partners, then).next();
        }
        return run(partners.groupsFor(halves), results -> {
            List<List<String>> bad = new ArrayList<>(small);
            IntStream.range(0, halves.size())
                    .filter(place -> results.get(place).fallsBehind(usual))
                    .forEach(place -> bad.add(halves.get(place)));
            return narrow(bad, partners, usual, then);
        });
    }

    private Stage decide(List<Culprit> found, List<List<String>> badGroups) {
        SharedCause cause = new SharedCause(found, hosts, leaves);
        return cause.decide(badGroups, shared -> {
            sharedCause = Optional.of(cause).filter(any -> shared);
            return shared ? Stage.end() : goOnWithout(found);
        });
    }

    /** The rest has yet to work together, and may hold a fault that the ones found have hidden. */
    private Stage goOnWithout(List<Culprit> found) {
        culprits.addAll(found);
        Set<String> blamed = found.stream().map(Culprit::host).collect(toSet());
        hosts = hosts.stream().filter(host -> !blamed.contains(host)).toList();
        return run(List.of(hosts), results -> {
            lastOfAll = Optional.of(results.get(0));
            return start(results.get(0).failed(), results.get(0).failed());
        });
    }

    /** Tells a failure that takes all the hosts from one that happened once. */
    private Stage repeatOnAll() {
        return run(List.of(hosts), results -> {
            lastOfAll = Optional.of(results.get(0));
            return Stage.end();
        });
    }

    private Stage run(List<List<String>> groups, Function<List<GroupResult>, Stage> then) {
        return new Stage(groups, results -> {
            results.stream().filter(GroupResult::failed).forEach(failures::add);
            anyWorked |= results.stream().anyMatch(result -> !result.failed());
            return then.apply(results);
        });
    }
}
