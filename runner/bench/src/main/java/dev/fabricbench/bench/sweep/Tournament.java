package dev.fabricbench.bench.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arranges hosts in rounds of disjoint pairs, by the circle method: n - 1 rounds, or n if n is odd. */
final class Tournament {
    private Tournament() {}

    /** A sample is the first rounds only. The seating is shuffled, so that partners come from all over the fabric. */
    static List<List<Pair>> rounds(List<String> hosts, Pairing pairing, boolean oneWay, long seed) {
        List<String> seats = new ArrayList<>(hosts);
        Collections.shuffle(seats, new Random(seed));
        int circle = hosts.size() - 1 + hosts.size() % 2;
        // With an odd number, each host sits out once, and a sample needs a round more to make up for that.
        long wanted = (long) pairing.partners() + hosts.size() % 2;
        List<List<Pair>> forth = IntStream.range(0, (int) Math.min(circle, wanted))
                .mapToObj(turn -> round(seats, circle, turn).stream()
                        .map(pair -> pair.orderedAs(hosts))
                        .toList())
                .flatMap(round -> split(round, pairing.concurrent()))
                .toList();
        Stream<List<Pair>> back =
                forth.stream().map(round -> round.stream().map(Pair::reversed).toList());
        return oneWay ? Stream.concat(forth.stream(), back).toList() : forth;
    }

    /** Seats at the same distance from the turn's own face each other. That one meets the host outside the circle. */
    private static List<Pair> round(List<String> seats, int circle, int turn) {
        List<Pair> pairs = new ArrayList<>();
        if (circle < seats.size()) {
            pairs.add(new Pair(seats.get(turn), seats.get(circle)));
        }
        for (int distance = 1; distance <= circle / 2; distance++) {
            pairs.add(new Pair(seats.get((turn + distance) % circle), seats.get((turn - distance + circle) % circle)));
        }
        return pairs;
    }

    private static Stream<List<Pair>> split(List<Pair> round, int most) {
        return IntStream.range(0, round.size())
                .filter(place -> place % most == 0)
                .mapToObj(start -> round.subList(start, start + Math.min(most, round.size() - start)));
    }
}
