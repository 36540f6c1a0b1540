package dev.fabricbench.bench.tool.osu;

import java.util.List;
import java.util.stream.Stream;

/** Who sends to whom in OSU's programs. */
enum OsuTraffic {
    FIRST_SENDS("bw bw_persistent put_bw put_latency acc_latency get_acc_latency fop_latency cas_latency"),
    SECOND_SENDS("get_bw get_latency"),
    BOTH_SEND("latency latency_mt latency_mp latency_persistent bibw bibw_persistent put_bibw"),
    /** Each rank of the first half sends to one of the second. */
    HALVES("mbw_mr multi_lat"),
    /** Every node must send a whole message an iteration, whatever the algorithm. */
    ALL_SEND("allreduce allgather allgatherv alltoall alltoallv alltoallw"),
    SOME_SEND("barrier bcast gather gatherv reduce reduce_scatter reduce_scatter_block scatter scatterv");

    private final String names;

    OsuTraffic(String names) {
        this.names = names;
    }

    static List<String> allPrograms() {
        return Stream.of(values()).flatMap(OsuTraffic::programs).toList();
    }

    static OsuTraffic of(String program) {
        return Stream.of(values())
                .filter(traffic -> traffic.programs().anyMatch(program::equals))
                .findFirst()
                .orElseThrow();
    }

    static boolean isCollective(String program) {
        return Stream.of(ALL_SEND, SOME_SEND).flatMap(OsuTraffic::programs).anyMatch(program::equals);
    }

    boolean isCollective() {
        return this == ALL_SEND || this == SOME_SEND;
    }

    boolean takesTwoRanks() {
        return !isCollective() && this != HALVES;
    }

    /** Each collective also has a non-blocking form. */
    private Stream<String> programs() {
        return Stream.of(names.split(" "))
                .flatMap(name -> isCollective() ? Stream.of("osu_" + name, "osu_i" + name) : Stream.of("osu_" + name));
    }
}
