package dev.fabricbench.bench.sweep;

/**
 * What one launch says of a pair.
 *
 * @param score the figure, turned so that more is better; {@link #FAILED} if the launch gave none on its path
 * @param retest whether the pair ran alone
 * @param log the launch's file under raw/
 */
record Reading(Pair pair, double score, boolean retest, boolean proven, String log) {
    static final double FAILED = 0;

    boolean failed() {
        return score <= FAILED;
    }
}
