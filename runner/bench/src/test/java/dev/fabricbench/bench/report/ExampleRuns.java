package dev.fabricbench.bench.report;

import static dev.fabricbench.bench.results.MadeUpRun.GBIT;
import static dev.fabricbench.bench.results.MadeUpRun.PAIR;
import static dev.fabricbench.bench.results.MadeUpRun.sample;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Made-up runs that fill every part of the reports. */
final class ExampleRuns {
    static final String HOSTILE =
            "=1+1 <script>document.title='ran'</script> \"a|b\" [x](y) &amp; \u0001\u001b[31m\nn\u00e4chste";

    private ExampleRuns() {}

    /** A sweep of sizes, a shuffle and a query, all accepted. */
    static Run wireToQuery(Path folder) {
        Random random = new Random(1);
        MadeUpRun run = new MadeUpRun(folder).nodes("a", "5.14.0-427");
        run.step(
                "Point to point",
                "path: rdma, metric: bandwidth, at_least: 90% of link",
                "metric: speedup, at_least: 8");
        for (int block = 0; block < 10; block++) {
            run.launch(
                    "rdma", PAIR, Proof.PROVEN, pingPong(1.6e-6, 392 * GBIT, () -> 1 + 0.01 * random.nextGaussian()));
            run.launch(
                    "tcp", PAIR, Proof.PROVEN, pingPong(24e-6, 33 * GBIT, () -> Math.exp(0.1 * random.nextGaussian())));
        }
        times(run.step("Shuffle", "shuffle", PAIR, false), "bench_shuffle", 0.73, 6.4, random);
        times(run.step("Queries", "pdsh", PAIR, false), "Query 9", 5.2, 14.3, random);
        return run.finish();
    }

    /** All pairs of nodes, of which one is slow and one is dead. */
    static Run sweep(Path folder, int nodes) {
        Random random = new Random(2);
        List<String> hosts =
                IntStream.range(0, nodes).mapToObj(node -> "gpu-node-" + node).toList();
        MadeUpRun run = new MadeUpRun(folder, "acceptance").step("All pairs", "perftest", hosts, true);
        String slow = hosts.get(nodes / 3);
        String dead = hosts.get(nodes - 2);
        for (String sender : hosts) {
            for (String receiver :
                    hosts.stream().filter(host -> !host.equals(sender)).toList()) {
                List<String> pair = List.of(sender, receiver);
                double gigabits = (pair.contains(slow) ? 190 : 388) + 3 * random.nextGaussian();
                run.launch(
                        "rdma",
                        pair,
                        Proof.PROVEN,
                        pair.contains(dead)
                                ? List.of()
                                : List.of(sample("ib_write_bw", 1L << 20, Metric.BANDWIDTH, gigabits * GBIT)));
            }
        }
        run.recorder()
                .observe(Finding.error("node-slow", "Slow with all partners.", "Replace the node.")
                        .onHosts(List.of(slow))
                        .comparing("380 Gb/s", "190 Gb/s"));
        return run.finish();
    }

    /** Markup, formulas and control characters wherever a user or a node supplies text. */
    static Run hostile(Path folder) {
        MadeUpRun run = new MadeUpRun(folder, HOSTILE)
                .nodes(HOSTILE + "x".repeat(200), HOSTILE)
                .step(HOSTILE, "path: rdma, metric: bandwidth, at_least: 380 Gb/s");
        run.launch("rdma", PAIR, Proof.CONTRADICTED, List.of(sample(HOSTILE, 8L, Metric.BANDWIDTH, GBIT)));
        run.launch(
                "tcp",
                PAIR,
                Proof.UNKNOWN,
                List.of(),
                Finding.error("rank-killed", HOSTILE, HOSTILE)
                        .onHosts(List.of(HOSTILE))
                        .shownBy(List.of(HOSTILE)));
        return run.finish(false);
    }

    private static List<Sample> pingPong(double latency, double rate, DoubleSupplier noise) {
        return LongStream.concat(
                        LongStream.of(0), LongStream.iterate(1, bytes -> bytes <= MadeUpRun.LARGE, bytes -> 4 * bytes))
                .boxed()
                .flatMap(bytes -> {
                    double seconds = (latency + bytes / rate) * noise.getAsDouble();
                    return Stream.of(
                            sample("PingPong", bytes, Metric.LATENCY, seconds),
                            sample("PingPong", bytes, Metric.BANDWIDTH, bytes / seconds));
                })
                .filter(sample -> sample.value() > 0)
                .toList();
    }

    private static void times(MadeUpRun run, String benchmark, double rdma, double tcp, Random random) {
        for (int block = 0; block < 6; block++) {
            run.launch(
                    "rdma",
                    PAIR,
                    Proof.PROVEN,
                    List.of(sample(benchmark, null, Metric.TIME, rdma * Math.exp(0.03 * random.nextGaussian()))));
            run.launch(
                    "tcp",
                    PAIR,
                    Proof.PROVEN,
                    List.of(sample(
                            benchmark,
                            null,
                            Metric.TIME,
                            tcp * (block == 2 ? 1.5 : Math.exp(0.03 * random.nextGaussian())))));
        }
    }
}
