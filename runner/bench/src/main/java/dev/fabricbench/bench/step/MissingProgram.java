package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The hosts that cannot run a step's program, for a step that may do without them.
 *
 * @param reasons by host
 */
public record MissingProgram(String step, Map<String, String> reasons) {
    public static MissingProgram among(List<RemoteHost> hosts, StepRequest request, Cancellation cancellation) {
        Program program = request.tool().program(request.arguments());
        Map<String, String> reasons = new LinkedHashMap<>();
        Parallel.map(hosts, host -> reason(program, host, cancellation).map(text -> Map.entry(host.name(), text)))
                .forEach(found -> found.ifPresent(entry -> reasons.put(entry.getKey(), entry.getValue())));
        return new MissingProgram(request.name(), reasons);
    }

    /** States the gap, for a step that is skipped or else goes on without these hosts. */
    public Finding gap(boolean skipped) {
        List<String> hosts = List.copyOf(reasons.keySet());
        return Finding.warning(
                "step-skipped",
                "'" + step + "' did not run" + (skipped ? "" : " on every node") + ", as its program cannot be used on "
                        + Words.names(hosts) + ".",
                reasons.values().iterator().next());
    }

    private static Optional<String> reason(Program program, RemoteHost host, Cancellation cancellation) {
        try {
            Software.locate(program, host, cancellation);
            return Optional.empty();
        } catch (ProblemException e) {
            return Optional.of(e.getMessage());
        }
    }
}
