package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.settings.StepSettings;
import dev.fabricbench.bench.sweep.FailedEndpoints;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The hosts that a sweep goes ahead without, because they do not answer or cannot run its tool. */
final class Dropouts implements ProbedHost.Asking {
    private static final String SILENT = "It had failed or did not answer before the sweep.";
    private static final String NOT_SET_UP = "its set-up failed. The failed task in the run's output says why.";

    private final Map<String, RuntimeException> causes = new ConcurrentSkipListMap<>();

    /** Asks one host. A failure is noted against it, and gives no answer. */
    @Override
    public <T> Optional<T> attempt(RemoteHost host, Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (UnreachableException | CommandTimeoutException | ProblemException e) {
            causes.put(host.name(), e);
            return Optional.empty();
        }
    }

    /** Asks all hosts at once, and returns the answers of those that gave one. */
    <T> List<T> ask(List<ProbedHost> hosts, Function<ProbedHost, T> question) {
        return enough(Parallel.map(hosts, host -> attempt(host.remote(), () -> question.apply(host))).stream()
                .flatMap(Optional::stream)
                .toList());
    }

    /** With fewer than two hosts there is nothing to sweep, and the first failure says why. */
    <T> List<T> enough(List<T> hosts) {
        if (hosts.size() < 2) {
            throw causes.values().iterator().next();
        }
        return hosts;
    }

    /** With those of the hosts that an earlier task has put out of the play. */
    List<Finding> findings(StepSettings settings) {
        List<String> notSetUp = settings.hostsNotSetUp();
        return Stream.concat(
                        settings.hostsOutOfPlay().stream()
                                .map(host -> notSetUp.contains(host)
                                        ? FailedEndpoints.unusable(host, NOT_SET_UP)
                                        : FailedEndpoints.dead(host, SILENT)),
                        causes.entrySet().stream()
                                .map(host -> host.getValue() instanceof ProblemException problem
                                        ? FailedEndpoints.unusable(host.getKey(), String.valueOf(problem.getMessage()))
                                        : FailedEndpoints.dead(host.getKey(), SILENT)))
                .toList();
    }
}
