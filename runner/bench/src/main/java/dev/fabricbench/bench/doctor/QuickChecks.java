package dev.fabricbench.bench.doctor;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.check.Check;
import dev.fabricbench.bench.doctor.check.Checks;
import dev.fabricbench.bench.doctor.check.Needs;
import dev.fabricbench.bench.doctor.check.Notes;
import dev.fabricbench.bench.doctor.facts.NodeState;
import dev.fabricbench.bench.doctor.facts.Survey;
import dev.fabricbench.bench.doctor.facts.Surveyor;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.report.terminal.Terminal;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.step.Assignment;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The checks before a benchmark. They refuse it only for what is sure to stop it, and warn of the rest. */
public record QuickChecks(Benchmark benchmark, Cancellation cancellation) {
    /** What becomes of an error that would stop the benchmark. */
    public enum Mode {
        REFUSE,
        WARN,
        SKIP
    }

    /** Returns the warnings, or refuses the benchmark. */
    public List<Finding> run(Mode mode) {
        if (mode == Mode.SKIP) {
            return List.of();
        }
        // A sweep is there to find bad nodes, and goes on past them.
        boolean sweeps = benchmark.schedule().isSweep();
        Survey survey;
        try {
            survey = survey();
        } catch (UnreachableException | CommandTimeoutException | ProblemException e) {
            if (e instanceof UnreachableException && !sweeps) {
                throw e;
            }
            return List.of(Finding.warning(
                    "check-skipped",
                    "The quick checks could not run: " + e.getMessage(),
                    "Look at the nodes with doctor."));
        }
        List<Finding> findings = Grouping.of(examine(survey, mode == Mode.REFUSE && !sweeps));
        if (findings.stream().anyMatch(Finding::isError)) {
            throw refusal(findings.stream().filter(Finding::isError).toList());
        }
        return findings;
    }

    private Survey survey() {
        List<Assignment> launches = benchmark.firstAssignments();
        Surveyor surveyor = new Surveyor(cancellation);
        boolean namesTransports = benchmark.paths().stream()
                .anyMatch(path -> path.definition().environment().containsKey("UCX_TLS"));
        List<NodeState> nodes = Parallel.map(
                List.copyOf(benchmark.cluster().sites().values()),
                site -> surveyor.glance(site, ucxSettings(site, launches), namesTransports));
        return new Survey(Parallel.map(nodes, node -> surveyor.reachOut(node, nodes, false)));
    }

    /** A launch that uses UCX is known by the log level, which is set to make it name its route. */
    private static List<Map<String, String>> ucxSettings(Site site, List<Assignment> launches) {
        return launches.stream()
                .filter(launch -> launch.placement().hosts().contains(site.name()))
                .map(launch -> launch.placement().environment(site, launch.workload()))
                .filter(settings ->
                        Stream.of("UCX_LOG_LEVEL", "UCX_NET_DEVICES").anyMatch(settings::containsKey))
                .toList();
    }

    private List<Finding> examine(Survey survey, boolean mayRefuse) {
        Assignment launch = benchmark.firstAssignments().get(0);
        Needs needs = new Needs(
                benchmark.paths(),
                launch.placement().first().software().mpi().isPresent(),
                launch.workload().library() != Workload.Library.NONE);
        List<Finding> findings = new ArrayList<>();
        for (Check check : Checks.ALL.stream().filter(Check::isQuick).toList()) {
            Notes notes = new Notes();
            check.examine(survey, notes);
            for (Finding finding : notes.findings()) {
                boolean stops = mayRefuse && finding.isError() && check.stops(finding, needs, survey);
                findings.add(stops ? finding : finding.asWarning());
            }
        }
        return findings;
    }

    private static ProblemException refusal(List<Finding> errors) {
        return ProblemException.taskFailed("nothing was launched, because this would stop the benchmark:\n"
                + errors.stream()
                        .flatMap(error -> Terminal.finding(error, false).stream())
                        .collect(joining("\n"))
                + "\nTo launch all the same, pass -e quick_checks=warn.");
    }
}
