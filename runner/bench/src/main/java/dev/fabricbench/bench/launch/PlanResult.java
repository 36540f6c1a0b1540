package dev.fabricbench.bench.launch;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How a plan went on the nodes.
 *
 * @param outcome succeeded if the main job exited with 0, whatever it printed
 * @param output the main job's, and that of the jobs after it
 * @param findings what went wrong, as far as the executor can tell
 * @param lost the error of a host that dropped out
 */
public record PlanResult(
        Launch.Outcome outcome,
        Instant started,
        Duration duration,
        Optional<Integer> exitCode,
        boolean killed,
        String output,
        List<ServerOutput> servers,
        List<Finding> findings,
        Optional<UnreachableException> lost) {

    /** What a server printed. */
    public record ServerOutput(String host, String text) {}

    /** The ending to record, once the output has been judged too. */
    public Launch.Ending ending(boolean outputIsUsable, Optional<String> suspicion) {
        Launch.Outcome judged =
                outcome == Launch.Outcome.SUCCEEDED && !outputIsUsable ? Launch.Outcome.FAILED : outcome;
        return new Launch.Ending(
                judged, started, duration.toMillis() / 1e3, exitCode.orElse(null), killed, suspicion.orElse(null));
    }
}
