package dev.fabricbench.bench.collective;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Groups to run the collective on, and what to do then.
 *
 * @param groups none at the end of the search
 * @param then takes a result for each group, in their order
 */
record Stage(List<List<String>> groups, Function<List<GroupResult>, Stage> then) {
    static Stage end() {
        return new Stage(List.of(), results -> end());
    }

    /** The groups' places, in as few rounds as it takes for no two in a round to share a host. */
    List<List<Integer>> rounds() {
        List<List<Integer>> rounds = new ArrayList<>();
        List<Set<String>> busy = new ArrayList<>();
        for (int place = 0; place < groups.size(); place++) {
            List<String> group = groups.get(place);
            int round = 0;
            while (round < rounds.size() && !Collections.disjoint(busy.get(round), group)) {
                round++;
            }
            if (round == rounds.size()) {
                rounds.add(new ArrayList<>());
                busy.add(new HashSet<>());
            }
            rounds.get(round).add(place);
            busy.get(round).addAll(group);
        }
        return rounds;
    }
}
