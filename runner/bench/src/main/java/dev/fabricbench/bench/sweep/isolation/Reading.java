package dev.fabricbench.bench.sweep.isolation;

import dev.fabricbench.bench.results.Proof;

/**
 * What one launch says of a pair.
 *
 * @param score the figure, turned so that more is better; {@link #FAILED} if the launch gave none on its path
 * @param spoiled whether traffic that is not ours shared its devices
 * @param log the launch's file under raw/
 */
public record Reading(Pair pair, double score, Load load, Proof proof, boolean spoiled, String log) {
    public static final double FAILED = 0;

    /**
     * What ran beside a launch.
     *
     * @param round its place in time
     * @param retest whether it was made to settle a doubt, on a fabric that was otherwise nearly idle
     * @param pairs how many launches were on its rail
     * @param rails how many launches were on its hosts
     */
    public record Load(int round, boolean retest, int pairs, int rails) {
        boolean isShared() {
            return !retest && (pairs > 1 || rails > 1);
        }
    }

    boolean proven() {
        return proof == Proof.PROVEN;
    }

    boolean failed() {
        return score <= FAILED;
    }

    boolean retest() {
        return load.retest();
    }

    int round() {
        return load.round();
    }
}
