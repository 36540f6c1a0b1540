package dev.fabricbench.engine.module.control;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Timestamps;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

final class PauseModule implements HostModule {
    private static final Option<Double> SECONDS =
            Option.of("seconds", OptionType.NUMBER, "How long to wait; at least 1.");
    private static final Option<Double> MINUTES = Option.of("minutes", OptionType.NUMBER, "How long to wait.");
    private static final Option<String> PROMPT =
            Option.text("prompt", "What to show. Without a time, it waits for a line.");
    private static final Option<Boolean> ECHO =
            Option.bool("echo", "Show what is typed.").orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.builtin("pause", "Waits for a time or for an answer.")
            .options(SECONDS, MINUTES, PROMPT, ECHO)
            .atMostOneOf(SECONDS, MINUTES)
            .returns("user_input", "start", "stop", "delta", "stdout")
            .differs("Ctrl-C ends the run; it does not offer to continue.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean bypassesHostLoop() {
        return true;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {

        Instant start = Instant.now();
        ModuleResult result = ModuleResult.ok().with("user_input", "");
        Optional<Long> seconds = arguments
                .find(SECONDS)
                .map(Double::longValue)
                .or(() -> arguments.find(MINUTES).map(minutes -> minutes.longValue() * 60));
        if (seconds.isPresent()) {
            long wait = Math.max(1, seconds.get());
            context.console().say("Pausing for " + wait + " seconds");
            arguments.find(PROMPT).ifPresent(context.console()::say);
            context.cancellation().sleep(Duration.ofSeconds(wait));
        } else {
            Optional<String> answer = context.console()
                    .ask(arguments.find(PROMPT).orElse("Press enter to continue"), arguments.get(ECHO));
            result = answer.isPresent()
                    ? result.with("user_input", answer.get())
                    : result.withWarning("pause did not wait for an answer, because the input is not a terminal.");
        }
        Instant stop = Instant.now();
        long elapsed = Duration.between(start, stop).toSeconds();
        return result.with("start", Timestamps.of(start))
                .with("stop", Timestamps.of(stop))
                .with("delta", elapsed)
                .with("echo", arguments.get(ECHO))
                .with("rc", 0)
                .with("stdout", "Paused for " + elapsed + " seconds");
    }
}
