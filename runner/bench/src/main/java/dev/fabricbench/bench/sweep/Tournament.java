package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arranges hosts in turns of disjoint pairs. */
final class Tournament {
    private Tournament() {}

    /**
     * By the circle method: n - 1 turns, or n if n is odd. A sample is some of the turns. They are drawn by
     * lot, since in consecutive ones, neighbours would share nearly all their partners.
     */
    static Stream<List<Pair>> circle(List<String> hosts, int partners, long seed) {
        Random random = new Random(seed);
        List<String> seats = shuffled(hosts, random);
        int circle = hosts.size() - 1 + hosts.size() % 2;
        // With an odd number, each host sits out once, and a sample needs a turn more to make up for that.
        long wanted = (long) partners + hosts.size() % 2;
        return shuffled(IntStream.range(0, circle).boxed().toList(), random).stream()
                .limit(wanted)
                .map(turn -> turn(seats, circle, turn));
    }

    /** A sample whose pairs cross the uplinks where they can, and then one turn in which no pair does. */
    static Stream<List<Pair>> acrossLeaves(Rail rail, List<String> hosts, int partners, long seed) {
        Random random = new Random(seed);
        Set<Pair> met = new HashSet<>();
        Predicate<Pair> crosses = pair -> !rail.staysInOneLeaf(pair);
        return IntStream.rangeClosed(0, partners + hosts.size() % 2)
                .mapToObj(turn -> match(shuffled(hosts, random), turn == 0 ? crosses.negate() : crosses, met));
    }

    /** Each suspect with each of the others, and with each other suspect if they are few. */
    static Stream<List<Pair>> around(Set<String> suspects, List<String> hosts, int partners, long seed) {
        Random random = new Random(seed);
        Set<Pair> met = new HashSet<>();
        Predicate<Pair> mixed = pair -> suspects.contains(pair.first()) != suspects.contains(pair.second());
        List<String> others =
                hosts.stream().filter(host -> !suspects.contains(host)).toList();
        List<String> own = hosts.stream().filter(suspects::contains).toList();
        int waiting = others.isEmpty() ? 0 : (own.size() + others.size() - 1) / others.size();
        return IntStream.range(0, waiting * Math.min(partners, others.size()) + 1)
                .mapToObj(turn -> {
                    List<String> queue = new ArrayList<>(own);
                    Collections.rotate(queue, -turn * others.size());
                    queue.addAll(shuffled(others, random));
                    return match(queue, turn == 0 ? mixed.negate() : mixed, met);
                });
    }

    /** Gives each host in turn the first free one that it has not met, and that is preferred if any is. */
    private static List<Pair> match(List<String> hosts, Predicate<Pair> preferred, Set<Pair> met) {
        Deque<String> free = new ArrayDeque<>(hosts);
        List<Pair> pairs = new ArrayList<>();
        for (Predicate<Pair> wanted : List.of(preferred, pair -> true)) {
            Deque<String> unmatched = new ArrayDeque<>();
            while (!free.isEmpty()) {
                String host = free.remove();
                Optional<Pair> match = free.stream()
                        .map(partner -> new Pair(host, partner))
                        .filter(pair -> !met.contains(pair) && wanted.test(pair))
                        .findFirst();
                match.ifPresentOrElse(
                        pair -> {
                            free.remove(pair.second());
                            met.addAll(List.of(pair, pair.reversed()));
                            pairs.add(pair);
                        },
                        () -> unmatched.add(host));
            }
            free.addAll(unmatched);
        }
        return pairs;
    }

    /** Seats at the same distance from the turn's own face each other. That one meets the host outside the circle. */
    private static List<Pair> turn(List<String> seats, int circle, int turn) {
        List<Pair> pairs = new ArrayList<>();
        if (circle < seats.size()) {
            pairs.add(new Pair(seats.get(turn), seats.get(circle)));
        }
        for (int distance = 1; distance <= circle / 2; distance++) {
            pairs.add(new Pair(seats.get((turn + distance) % circle), seats.get((turn - distance + circle) % circle)));
        }
        return pairs;
    }

    private static <T> List<T> shuffled(List<T> all, Random random) {
        List<T> order = new ArrayList<>(all);
        Collections.shuffle(order, random);
        return order;
    }
}
