package dev.fabricbench.bench.results.analysis;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Metric;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a bandwidth figure would read on a full link, since tools do not all count one direction of one link. */
public final class FullLink {
    private static final Set<String> BOTH_DIRECTIONS =
            Set.of("Sendrecv", "Exchange", "Biband", "osu_bibw", "ib_write_bibw", "ib_read_bibw", "ib_send_bibw");
    private static final Set<String> SUMMED_OVER_PAIRS = Set.of("Uniband", "Biband", "osu_mbw_mr");
    private static final String SHUFFLE = "bench_shuffle";

    private FullLink() {}

    /** The hosts are those that the figure's ranks ran on. */
    public static @Nullable Double rate(Figure figure, @Nullable Double linkRate, int hosts, int ranks) {
        if (linkRate == null
                || linkRate <= 0
                || !figure.metric().equals(Metric.BANDWIDTH)
                || hosts < 2
                || ranks < hosts) {
            return null;
        }
        String benchmark = figure.benchmark();
        String variant = String.valueOf(figure.variant());
        if (benchmark.equals(SHUFFLE)) {
            double global = allToAll(linkRate, hosts);
            return variant.endsWith("local") ? global / ranks : global;
        }
        if (variant.contains("busbw") || variant.contains("algbw")) {
            double busbw = benchmark.equals("alltoall_perf")
                    ? allToAll(linkRate, hosts) / ranks * busbwPerAlgbw(benchmark, ranks)
                    : linkRate;
            return variant.contains("algbw") ? busbw / busbwPerAlgbw(benchmark, ranks) : busbw;
        }
        return linkRate
                * (BOTH_DIRECTIONS.contains(benchmark) ? 2 : 1)
                * (SUMMED_OVER_PAIRS.contains(benchmark) ? sendingLinks(hosts, ranks) : 1);
    }

    /** Summed over all ranks. Of what a node hands out, its own share never crosses the link. */
    private static double allToAll(double linkRate, int hosts) {
        return linkRate * hosts * hosts / (hosts - 1);
    }

    /** Each rank of the first half sends to one of the second, and those of a node share its link. */
    private static double sendingLinks(int hosts, int ranks) {
        int pairs = ranks / 2;
        return Math.max(1, pairs / Math.ceil((double) ranks / hosts));
    }

    /** The factors of nccl-tests. */
    private static double busbwPerAlgbw(String program, int ranks) {
        double others = (ranks - 1.0) / ranks;
        return switch (program) {
            case "all_reduce_perf" -> 2 * others;
            case "broadcast_perf", "reduce_perf", "sendrecv_perf" -> 1;
            default -> others;
        };
    }
}
