package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.scripted.RequestBuilder;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.Suspensions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs rounds and steps on a scripted cluster of four hosts with two rails, unless a test makes another. */
abstract class ScriptedSteps {
    static final String WRITES = "ib_write_bw -s 1048576 -n 1000";

    protected final Cancellation cancellation = new Cancellation();
    protected final AtomicLong millis = new AtomicLong();
    protected ScriptedCluster cluster = new ScriptedCluster(4, 2);
    protected Benchmark benchmark;
    protected RoundRunner runner;

    @TempDir
    protected Path folder;

    @AfterEach
    void closeRunner() {
        if (runner != null) {
            runner.close();
        }
    }

    static RequestBuilder request(String tool, String arguments) {
        return new RequestBuilder(Tools.named(tool), arguments).on("rdma").seed(1);
    }

    Recorder recorder() {
        return new Recorder(folder, new Invocation("test", "fabricbench test", "fabricbench 0.1.0", Instant.EPOCH));
    }

    void sweepWith(String tool, String arguments) {
        begin(request(tool, arguments).sweeping(Pairing.ALL).build());
    }

    void begin(StepRequest request) {
        benchmark = Benchmark.prepare(request, cluster.remotes(), cancellation);
        Recorder recorder = recorder();
        Step step = recorder.begin(benchmark.step());
        runner = new RoundRunner(
                benchmark,
                step,
                recorder,
                cluster.listener(),
                ScriptedCluster.TIMEOUTS,
                new Suspensions(millis::get),
                cancellation);
    }

    /** Runs pairs such as {@code 1>2/0}, which is from node1 to node2 on the first rail. */
    List<Launch> run(String... pairs) {
        if (runner == null) {
            sweepWith("perftest", WRITES);
        }
        List<NetworkPath> rails = benchmark.paths().get(0).rails();
        return runner.run(new Round(Stream.of(pairs)
                .map(pair -> pair.split("[>/]"))
                .map(parts -> new ScheduledLaunch(
                        rails.get(Integer.parseInt(parts[2])), 1, List.of("node" + parts[0], "node" + parts[1]), false))
                .toList()));
    }

    /** Each launch's proof, or else the code and the hosts of its first finding. */
    static List<String> outcomes(List<Launch> launches) {
        return launches.stream()
                .map(launch -> launch.succeeded()
                        ? launch.evidence().proof().label()
                        : launch.findings().stream()
                                .map(finding -> finding.code() + " " + finding.hosts())
                                .findFirst()
                                .orElse(launch.ending().outcome().label()))
                .toList();
    }
}
