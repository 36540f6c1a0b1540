package dev.fabricbench.bench.sweep;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which pairs a sweep screens, and in what order. All rails of a path take the same pairs.
 *
 * @param launches for each pair, direction and rail; empty to let the size of the cluster decide
 * @param oneWay whether a launch measures only the direction from the first host to the second
 */
record SweepDesign(List<String> hosts, Pairing pairing, Optional<Integer> launches, boolean oneWay) {
    private static final int MOST_HOSTS_FOR_ALL_PAIRS = 32;
    private static final int SAMPLED_PARTNERS = 6;

    /** A long sweep comes back to its pairs, since only the same pair at two times shows a fault that comes and goes. */
    private static final int PARTNERS_OF_A_LONG_SWEEP = 31;

    /** With fewer launches in each direction, a node that is slow half the time would often get through. */
    private static final int FEWEST_LAUNCHES_OF_AN_END = 5;

    /** How many others each host meets. */
    int partners() {
        int all = hosts.size() - 1;
        if (pairing.partners() != Pairing.AUTO) {
            return Math.min(all, pairing.partners());
        }
        return hosts.size() <= MOST_HOSTS_FOR_ALL_PAIRS
                ? all
                : pairing.duration().isPresent() ? PARTNERS_OF_A_LONG_SWEEP : SAMPLED_PARTNERS;
    }

    boolean coversAllPairs() {
        return partners() == hosts.size() - 1 && !isFocused();
    }

    /** How often the pairs are gone through. */
    int blocks() {
        return launches.orElse(
                pairing.partners() == Pairing.AUTO ? (FEWEST_LAUNCHES_OF_AN_END + partners() - 1) / partners() : 1);
    }

    /** One block's rounds. Each is followed by its reverse, so that a node's two directions are seen all along. */
    Stream<List<Pair>> rounds(Rail first, long seed) {
        Map<String, Integer> places = new HashMap<>();
        hosts.forEach(host -> places.put(host, places.size()));
        Comparator<String> inPlayOrder = comparingInt(host -> requireNonNull(places.get(host)));
        return turns(first, seed)
                .map(turn -> turn.stream()
                        .map(pair -> inPlayOrder.compare(pair.first(), pair.second()) < 0 ? pair : pair.reversed())
                        .toList())
                .flatMap(this::split)
                .flatMap(forth -> oneWay
                        ? Stream.of(forth, forth.stream().map(Pair::reversed).toList())
                        : Stream.of(forth));
    }

    private Stream<List<Pair>> turns(Rail first, long seed) {
        if (isFocused()) {
            return Tournament.around(pairing.focus(), hosts, Math.min(partners(), SAMPLED_PARTNERS), seed);
        }
        return coversAllPairs() || first.leafCount() < 2
                ? Tournament.circle(hosts, partners(), seed)
                : Tournament.acrossLeaves(first, hosts, partners(), seed);
    }

    /** Among few hosts, all pairs cost no more than those of the suspects. */
    private boolean isFocused() {
        return !pairing.focus().isEmpty()
                && hosts.size() > 2 * SAMPLED_PARTNERS
                && !pairing.focus().containsAll(hosts);
    }

    private Stream<List<Pair>> split(List<Pair> turn) {
        int most = pairing.concurrent();
        return IntStream.range(0, turn.size())
                .filter(place -> place % most == 0)
                .mapToObj(start -> turn.subList(start, start + Math.min(most, turn.size() - start)));
    }
}
