package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.scripted.Fate;
import dev.fabricbench.bench.scripted.RequestBuilder;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.bench.scripted.Transfer;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.ProgressListener;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.step.StepRunner;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.OutputListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A sweep by the real step, with its tool, counters, proof and journal, on scripted hosts over a made-up fabric. */
final class ScriptedSweep {
    final ScriptedCluster cluster;
    final FabricModel fabric;
    private final Map<List<String>, FabricModel.Outcome> outcomes = new HashMap<>();
    private final Map<Integer, Runnable> events = new HashMap<>();
    private final long seed;
    private Cancellation cancellation = new Cancellation();

    ScriptedSweep(int nodes, int rails, long seed) {
        this(nodes, rails, seed, new FabricModel(seed));
    }

    ScriptedSweep(int nodes, int rails, long seed, FabricModel fabric) {
        this.cluster = new ScriptedCluster(nodes, rails).script(this::fate);
        this.fabric = fabric;
        this.seed = seed;
    }

    ScriptedSweep underLeavesOf(int size) {
        cluster.names()
                .forEach(host -> cluster.host(host).variable("fabric_switch", "leaf" + Simulation.leaf(host, size)));
        return this;
    }

    /** Lets something happen just before a round, counted from 0. */
    ScriptedSweep before(int round, Runnable event) {
        events.merge(round, event, (first, second) -> () -> {
            first.run();
            second.run();
        });
        return this;
    }

    void interrupt() {
        cancellation.cancel();
    }

    /** Resumes the folder's run if it has one. */
    Run run(Path folder, Pairing pairing) {
        cancellation = new Cancellation();
        Invocation invocation =
                new Invocation("acceptance", "fabricbench acceptance", "fabricbench 0.1.0", Instant.EPOCH);
        Recorder recorder = Files.exists(folder.resolve("run.json"))
                ? Recorder.resume(folder, invocation)
                : new Recorder(folder, invocation);
        Benchmark benchmark = Benchmark.prepare(request(pairing), cluster.remotes(), cancellation);
        try {
            new StepRunner(benchmark, recorder, listener(), ScriptedCluster.TIMEOUTS, cancellation).run();
        } catch (CancelledException interrupted) {
            return recorder.finish(false).orElseThrow();
        }
        return recorder.finish(true).orElseThrow();
    }

    static Set<String> blamed(Run run) {
        return run.findings().stream()
                .filter(Finding::blames)
                .flatMap(finding -> finding.hosts().stream())
                .map(FabricModel::shortName)
                .collect(toSet());
    }

    static List<String> errors(Run run) {
        return Simulation.inShort(
                run.findings().stream().filter(Finding::isError).toList());
    }

    private StepRequest request(Pairing pairing) {
        return new RequestBuilder(Tools.named("perftest"), "ib_write_bw -s 8388608 -n 250")
                .named("Pairs")
                .on("rdma")
                .sweeping(pairing)
                .seed(seed)
                .build();
    }

    private ProgressListener listener() {
        return new ProgressListener() {
            @Override
            public void say(String message) {}

            @Override
            public void starting(Round round) {
                events.getOrDefault(fabric.rounds(), () -> {}).run();
                List<FabricModel.Outcome> played = fabric.play(round);
                outcomes.clear();
                for (int place = 0; place < played.size(); place++) {
                    ScheduledLaunch launch = round.launches().get(place);
                    outcomes.put(
                            List.of(
                                    launch.hosts().get(0),
                                    launch.hosts().get(1),
                                    launch.devices().get(0)),
                            played.get(place));
                }
            }

            @Override
            public OutputListener liveOutput() {
                return OutputListener.NONE;
            }
        };
    }

    private Fate fate(Transfer transfer) {
        FabricModel.Outcome outcome = outcomes.get(List.of(transfer.sender(), transfer.receiver(), transfer.device()));
        Fate.Runs runs = Fate.runsAt(400 * FabricModel.SOUND * outcome.share());
        return outcome.share() == 0 ? Fate.fails() : outcome.otherTraffic() ? runs.besideOtherTraffic(1) : runs;
    }
}
