package dev.fabricbench.cli.sweep;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.cli.benchmark.LabRun;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A lab whose fabric is slow enough that its links, and not the processors, set every figure. */
final class SweptLab {
    private static final int MEGABITS = 80;

    private SweptLab() {}

    static LabSpec spec(int nodes, int rails) {
        Stream.of("ucx_perftest", "nft").forEach(Programs::onPath);
        return LabSpec.of(nodes)
                .withFabricInterfaces(rails)
                .withRates(IntStream.range(0, rails)
                        .mapToObj(rail -> "ib" + rail + "=" + MEGABITS + "mbit")
                        .toList());
    }

    /** The rate that halves a node's ib0 in both directions. */
    static String halved(String node) {
        return node + ":ib0=" + MEGABITS / 2 + "mbit";
    }

    /** Halves what a node sends to these addresses, in a way that does not show in the interface's rate. */
    static void slowDown(TestLab lab, String node, String device, String addresses) {
        lab.output(
                node,
                Stream.of(
                                "qdisc replace dev %s root handle 1: htb default 1",
                                "class add dev %s parent 1: classid 1:1 htb rate " + MEGABITS + "mbit",
                                "class add dev %s parent 1: classid 1:2 htb rate " + MEGABITS / 2 + "mbit",
                                "filter add dev %s parent 1: u32 match ip dst " + addresses + " flowid 1:2")
                        .map(command -> "sudo tc " + command.formatted(device))
                        .collect(joining(" && ")));
    }

    static Exec acceptance(LabRun run, Object... options) {
        return run.playbook("acceptance", options).limit(Duration.ofMinutes(10));
    }

    /** The errors that name a host, as {@code node-slow node3 ib1}. */
    static List<String> blame(LabRun run) {
        return run.stored().findings().stream()
                .filter(Finding::isError)
                .filter(finding -> !finding.hosts().isEmpty())
                .map(finding -> finding.code() + " " + Words.place(finding))
                .toList();
    }
}
