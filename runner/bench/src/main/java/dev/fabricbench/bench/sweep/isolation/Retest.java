package dev.fabricbench.bench.sweep.isolation;

import java.util.List;

/**
 * A launch that would settle a doubt.
 *
 * @param choices pairs of which any one will do, the best first
 */
public record Retest(Rail rail, List<Pair> choices, Company company) {
    /** What may run beside it. */
    public enum Company {
        /** Nothing else on its rail. */
        NONE,
        /** Few others on its rail, since its result may blame a node. */
        FEW,
        /** Many others, as it can only clear a pair or raise a suspicion. */
        MANY,
        /** The pair's other rails, and nothing else. */
        ALL_RAILS
    }

    static Retest alone(Rail rail, Pair pair) {
        return new Retest(rail, List.of(pair), Company.NONE);
    }
}
