package dev.fabricbench.bench.sweep.isolation;

import org.apache.commons.statistics.distribution.BinomialDistribution;

/**
 * How likely it is that a sound end has so many slow readings, given how often the rail's other hosts do.
 *
 * @param ends how many ends the whole sweep has, any of which could be the unlucky one
 */
record Chance(double dipRate, int ends) {
    private static final double LOWEST_DIP_RATE = 0.01;

    /** A small sweep is taken to have seen one dip in so many more launches. */
    private static final int PRIOR_LAUNCHES = 50;

    /** Sound nodes differ, and the rate is only an estimate. */
    private static final int MARGIN = 2;

    private static final double BLAME = 1e-3;
    private static final double SUSPECT = 2e-2;

    static Chance given(long dips, long launches, int ends) {
        double rate = MARGIN * (dips + 1.0) / (launches + PRIOR_LAUNCHES);
        return new Chance(Math.min(0.5, Math.max(LOWEST_DIP_RATE, rate)), ends);
    }

    /** Too unlikely to be cleared as chance. */
    boolean isSuspicious(int slow, int all) {
        return ofAtLeast(slow, all) < SUSPECT / ends;
    }

    /** Unlikely enough to blame a node, once retests have shown the same. */
    boolean isSignificant(int slow, int all) {
        return ofAtLeast(slow, all) < BLAME / ends;
    }

    /** So unlikely that a retest could add nothing. */
    boolean isOverwhelming(int slow, int all) {
        return ofAtLeast(slow, all) < BLAME * BLAME / ends;
    }

    /** The upper tail of the binomial distribution. */
    private double ofAtLeast(int slow, int all) {
        return slow == 0 ? 1 : BinomialDistribution.of(all, dipRate).survivalProbability(slow - 1);
    }
}
