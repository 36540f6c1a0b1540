package dev.fabricbench.cli.step;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.Isolation;
import dev.fabricbench.bench.step.MissingProgram;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.function.Consumer;

/** The options with which a step on all hosts together copes with a few bad ones. */
final class CollectiveOptions {
    private static final String SKIP_STEP = "skip-step";
    private static final String SKIP_HOSTS = "skip-hosts";

    private static final Option<Boolean> ISOLATE =
            Option.bool("isolate", "Runs a collective on parts of the hosts too, to name those that slow or break it.");
    private static final Option<String> IF_MISSING = Option.text(
                    "if_missing", "What to do where a host lacks the program; by default the task fails.")
            .oneOf("fail", SKIP_STEP, SKIP_HOSTS);

    static final List<Option<?>> ALL = List.of(ISOLATE, IF_MISSING);

    private CollectiveOptions() {}

    /** The hosts to run on, which are none if the step is skipped. Whatever is left out is stated as a gap. */
    static List<RemoteHost> usable(
            ModuleArguments given,
            StepRequest request,
            List<RemoteHost> hosts,
            Consumer<Finding> gaps,
            Cancellation cancellation) {
        String choice = given.find(IF_MISSING).orElse("fail");
        if (choice.equals("fail")) {
            return hosts;
        }
        MissingProgram missing = MissingProgram.among(hosts, request, cancellation);
        if (missing.reasons().isEmpty()) {
            return hosts;
        }
        List<RemoteHost> others = hosts.stream()
                .filter(host -> !missing.reasons().containsKey(host.name()))
                .toList();
        boolean skipped = choice.equals(SKIP_STEP) || others.size() < 2;
        gaps.accept(missing.gap(skipped));
        return skipped ? List.of() : others;
    }

    static Benchmark applyTo(Benchmark benchmark, ModuleArguments given, Cancellation cancellation) {
        return given.find(ISOLATE).orElse(false) ? Isolation.addTo(benchmark, cancellation) : benchmark;
    }
}
