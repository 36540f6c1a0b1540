package dev.fabricbench.cli.stack;

import java.util.Optional;

/**
 * How {@code pulumi up} or {@code destroy} ended.
 *
 * @param closingText Pulumi's diagnostics and summary, which were not shown as progress
 */
public record OperationResult(StackName stack, long pid, boolean succeeded, String closingText) {
    /** Present if another run's lock kept this one from starting. */
    public Optional<Lock> refusal() {
        return succeeded ? Optional.empty() : Lock.in(closingText);
    }

    /** One sentence on the failure and the next step, above Pulumi's own text. */
    public String explain(String verb) {
        String sentence = refusal()
                .map(lock -> lock.advice(stack))
                .or(() -> KnownFailure.ofPulumi(closingText, stack))
                .or(() -> CloudErrors.explain(closingText, stack))
                .orElse(stack.command(verb) + " failed.");
        return (sentence + "\n" + closingText.indent(2)).stripTrailing();
    }
}
