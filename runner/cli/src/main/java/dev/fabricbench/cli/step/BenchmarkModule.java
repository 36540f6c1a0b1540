package dev.fabricbench.cli.step;

import dev.fabricbench.bench.doctor.QuickChecks;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.FindingText;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.ProgressListener;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.step.StepRunner;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskConsole;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Measures the fabric between the play's hosts, and adds what it finds to the run's results. */
public final class BenchmarkModule implements FabricStep {
    private final Recorder recorder;
    private final GoodNodes goodNodes;

    public BenchmarkModule(Recorder recorder, GoodNodes goodNodes) {
        this.recorder = recorder;
        this.goodNodes = goodNodes;
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.named(
                        "fabricbench.benchmark", "Runs a benchmark on each path, and proves which network it used.")
                .options(BenchmarkOptions.ALL)
                .returns("commands", "verdict", "measurements", "comparisons", "findings", "good_hosts")
                .build();
    }

    @Override
    public ModuleResult runWithinForks(ModuleArguments arguments, List<TaskContext> hosts) {
        TaskContext first = hosts.get(0);
        StepRequest request = BenchmarkOptions.request(arguments, first)
                .focusedOn(goodNodes.focus().orElse(Set.of()));
        List<RemoteHost> remotes = CollectiveOptions.usable(
                arguments,
                request,
                hosts.stream().map(RemoteHosts::of).toList(),
                gap -> state(gap, first),
                first.cancellation());
        if (remotes.isEmpty()) {
            return ModuleResult.skipped("the program is missing");
        }
        Benchmark benchmark = CollectiveOptions.applyTo(
                Benchmark.prepare(request, remotes, first.cancellation()), arguments, first.cancellation());
        Map<String, List<String>> commands = benchmark.commands();
        List<Finding> ignored = benchmark.ignoredSettings();
        ignored.forEach(
                warning -> first.console().say(FindingText.lines(warning, false).get(0)));
        if (first.checkMode()) {
            int launches = benchmark.step().launches();
            commands.forEach((path, lines) -> {
                first.console().say(path + ", " + launches + (launches == 1 ? " launch" : " launches") + " of:");
                lines.forEach(line -> first.console().say("  " + line));
            });
            benchmark.estimate().ifPresent(first.console()::say);
            return ModuleResult.ok().with("commands", commands);
        }
        ignored.forEach(recorder::observe);
        for (Finding warning : new QuickChecks(benchmark, first.cancellation()).run(quickChecks(remotes.get(0)))) {
            state(warning, first);
        }
        // A traffic pattern clears no node.
        boolean sweeps =
                request.pairs().filter(pairing -> pairing.pattern().isEmpty()).isPresent();
        if (sweeps) {
            goodNodes.beginSweep(hosts);
        }
        StepRunner.Summary summary =
                new StepRunner(benchmark, recorder, listener(first.console()), first.cancellation()).run();
        goodNodes.endStep(summary);
        ModuleResult result = StepOutcome.of(summary, commands, recorder.folder());
        return sweeps && summary.failures().isEmpty()
                ? result.with(
                        "good_hosts",
                        goodNodes.endSweep(hosts, summary.results().findings()))
                : result;
    }

    private void state(Finding warning, TaskContext first) {
        if (!first.console().isBrief()) {
            first.console().say(FindingText.lines(warning, false).get(0));
        }
        if (!first.checkMode()) {
            recorder.observe(warning);
        }
    }

    /** A variable and not an option, so that {@code -e} reaches every step of any playbook. */
    private static QuickChecks.Mode quickChecks(RemoteHost first) {
        String asked = first.settings().step().quickChecks().orElse("refuse");
        return Stream.of(QuickChecks.Mode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(asked))
                .findFirst()
                .orElseThrow(
                        () -> ProblemException.failed("quick_checks is refuse, warn or skip, not '" + asked + "'."));
    }

    static ProgressListener listener(TaskConsole console) {
        return new ProgressListener() {
            @Override
            public void say(String message) {
                console.say(message);
            }

            @Override
            public void progress(String message) {
                console.progress(message);
            }

            @Override
            public OutputListener liveOutput() {
                return console.liveOutput();
            }
        };
    }
}
