package dev.fabricbench.bench.sweep;

import static java.util.Comparator.comparing;

import dev.fabricbench.bench.results.Labelled;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A load on the whole fabric, which is judged as a whole and blames no node. */
public enum TrafficPattern implements Labelled {
    /** Each host of one half sends to one of the other half, all at once. It fills the uplinks. */
    BISECTION,

    /** Many hosts send to one at once. It fills that host's link, and shows how fairly the fabric shares it. */
    INCAST;

    /** More would measure how many programs the receiver can run. */
    private static final int MOST_SENDERS = 32;

    /** The rounds of one block. */
    List<List<Pair>> rounds(Rail rail, int block, boolean oneWay, Random random) {
        List<String> hosts = new ArrayList<>(rail.hosts());
        if (this == INCAST) {
            String receiver = hosts.remove((block - 1) % hosts.size());
            Collections.shuffle(hosts, random);
            return List.of(hosts.stream()
                    .limit(MOST_SENDERS)
                    .map(sender -> new Pair(sender, receiver))
                    .toList());
        }
        // Whole leaves go to one half. Where none is known, the play's order is the best guess at the racks'.
        hosts.sort(comparing(host -> rail.leaf(host).orElse("")));
        int half = hosts.size() / 2;
        List<String> others = new ArrayList<>(hosts.subList(half, hosts.size()));
        Collections.shuffle(others, random);
        List<Pair> forth = IntStream.range(0, half)
                .mapToObj(place -> new Pair(hosts.get(place), others.get(place)))
                .toList();
        return oneWay ? List.of(forth, forth.stream().map(Pair::reversed).toList()) : List.of(forth);
    }
}
