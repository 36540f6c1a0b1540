package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.Timestamps;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.CommandResult;
import java.time.Duration;
import java.time.Instant;

/** Turns what a user's command left into return values. */
final class CommandOutcome {
    static final int OUTPUT_LIMIT = 16 << 20;

    private static final int TAIL_LENGTH = 4096;

    private CommandOutcome() {}

    static ModuleResult of(CommandResult ended, boolean stripEnds) {
        ModuleResult result = ModuleResult.changedIf(true).with("rc", ended.exitCode());
        result = withStream(result, "stdout", ended.stdout(), stripEnds);
        result = withStream(result, "stderr", ended.stderr(), stripEnds);
        return ended.succeeded() ? result.with("msg", "") : result.failing("non-zero return code");
    }

    /** The values of a command that did not run. */
    static ModuleResult notRun(int code, String stdout, String message) {
        return of(new CommandResult(0, CapturedStream.of(stdout), CapturedStream.of("")), false)
                .withChanged(false)
                .with("rc", code)
                .with("start", null)
                .with("end", null)
                .with("delta", null)
                .with("msg", message);
    }

    static ModuleResult timed(ModuleResult result, Instant start, Instant end) {
        return result.with("start", Timestamps.of(start))
                .with("end", Timestamps.of(end))
                .with("delta", Timestamps.of(Duration.between(start, end)));
    }

    /** Past the limit the value is left undefined, so that a playbook cannot take a part for the whole. */
    private static ModuleResult withStream(ModuleResult result, String name, CapturedStream output, boolean stripEnds) {
        if (output.size() > OUTPUT_LIMIT) {
            return result.with(name + "_tail", output.tail(TAIL_LENGTH))
                    .withWarning("the command printed " + (output.size() >> 20) + " MiB, more than the limit of "
                            + (OUTPUT_LIMIT >> 20) + " MiB, so '" + name + "' is undefined and '" + name
                            + "_tail' has the end. Redirect the output to a file and fetch that.");
        }
        String text = stripEnds ? Lines.withoutEnding(output.text()) : output.text();
        return result.with(name, text).with(name + "_lines", new OutputLines(text));
    }
}
