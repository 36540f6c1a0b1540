package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.launch.LaunchLimits;
import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.matrix.Matrix;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.bench.tool.Placeholders;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What a playbook asks of one benchmark step.
 *
 * @param paths empty for every path that all hosts offer
 * @param fastestOnly whether, of those, only the fastest is wanted
 * @param pairs present for a sweep
 * @param ranksPerNode with {@code launches} and {@code timeout}, empty for the tool's default
 * @param expectations reads {@code expect} once the paths' names are known
 */
public record StepRequest(
        String name,
        Tool tool,
        ToolArguments arguments,
        List<PathDefinition> paths,
        boolean fastestOnly,
        Optional<Pairing> pairs,
        Optional<Integer> ranksPerNode,
        Optional<Integer> launches,
        Optional<Duration> timeout,
        Optional<Long> seed,
        Function<List<String>, List<Expectation>> expectations,
        Matrix matrix) {

    /** With the named values and the ranks of one of its matrix's combinations. */
    StepRequest with(Combination combination) {
        Placeholders values = new Placeholders(combination.values());
        return new StepRequest(
                name,
                tool.with(values),
                new ToolArguments(values.fill(arguments.words())),
                paths,
                fastestOnly,
                pairs,
                combination.ranksPerNode().or(() -> ranksPerNode),
                launches,
                timeout,
                seed,
                expectations,
                Matrix.NONE);
    }

    /** With a sweep that measures only these hosts against the others; all of them if there are none. */
    public StepRequest focusedOn(Set<String> suspects) {
        return new StepRequest(
                name,
                tool,
                arguments,
                paths,
                fastestOnly,
                pairs.map(pairing -> pairing.focusedOn(suspects)),
                ranksPerNode,
                launches,
                timeout,
                seed,
                expectations,
                matrix);
    }

    int launchesPerPath() {
        return launches.orElse(pairs.isPresent() ? 1 : tool.defaults().launches());
    }

    LaunchLimits limits() {
        LaunchLimits usual = tool.defaults().limits();
        return new LaunchLimits(timeout.orElse(usual.timeout()), usual.grace());
    }
}
