package dev.fabricbench.bench.tool;

/** What patterns of traffic can move in all, in multiples of one direction of one link. */
public final class LinkFactors {
    private LinkFactors() {}

    /** Summed over all ranks. Of what a node hands out, its own share never crosses the link. */
    public static double allToAll(int hosts) {
        return (double) hosts * hosts / (hosts - 1);
    }

    /** Each rank of the first half sends to one of the second, and those of a node share its link. */
    public static double halves(int hosts, int ranks) {
        int pairs = ranks / 2;
        return Math.max(1, pairs / Math.ceil((double) ranks / hosts));
    }
}
