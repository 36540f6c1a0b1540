package dev.fabricbench.bench.tool.catalog;

import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.Toolbox;
import dev.fabricbench.bench.tool.imb.Imb;
import dev.fabricbench.bench.tool.iperf3.Iperf3;
import dev.fabricbench.bench.tool.nccl.NcclTests;
import dev.fabricbench.bench.tool.osu.Osu;
import dev.fabricbench.bench.tool.pdsh.Pdsh;
import dev.fabricbench.bench.tool.perftest.Perftest;
import dev.fabricbench.bench.tool.shuffle.Shuffle;
import dev.fabricbench.bench.tool.ucx.UcxPerftest;
import java.util.List;

/** The tools that a step can name. */
public final class Tools {
    public static final Toolbox ALL = new Toolbox(List.of(
            new Imb(),
            new UcxPerftest(),
            new Osu(),
            new NcclTests(),
            new Perftest(),
            new Iperf3(),
            new Shuffle(),
            new Pdsh()));

    private Tools() {}

    public static List<String> names() {
        return ALL.names();
    }

    public static Tool named(String name) {
        return ALL.named(name);
    }
}
