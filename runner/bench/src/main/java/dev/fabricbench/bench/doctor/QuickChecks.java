package dev.fabricbench.bench.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.check.BenchmarkNeeds;
import dev.fabricbench.bench.doctor.check.Check;
import dev.fabricbench.bench.doctor.check.CheckResults;
import dev.fabricbench.bench.doctor.check.Checks;
import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.FactCollector;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.FindingText;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.LaunchSpec;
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
        ClusterFacts facts;
        try {
            facts = survey();
        } catch (UnreachableException | CommandTimeoutException | ProblemException e) {
            if (e instanceof UnreachableException && !sweeps) {
                throw e;
            }
            return List.of(Finding.warning(
                    "check-skipped",
                    "The quick checks could not run: " + e.getMessage(),
                    "Look at the nodes with doctor."));
        }
        List<Finding> findings = FindingGroups.of(examine(facts, mode == Mode.REFUSE && !sweeps));
        if (findings.stream().anyMatch(Finding::isError)) {
            throw refusal(findings.stream().filter(Finding::isError).toList());
        }
        return findings;
    }

    private ClusterFacts survey() {
        List<LaunchSpec> launches = benchmark.firstSpecs();
        FactCollector surveyor = new FactCollector(cancellation);
        boolean namesTransports = benchmark.paths().stream()
                .anyMatch(path -> path.definition().environment().containsKey("UCX_TLS"));
        List<HostFacts> nodes = Parallel.map(
                List.copyOf(benchmark.cluster().benchmarkHosts().values()),
                host -> surveyor.glance(host, ucxSettings(host, launches), namesTransports));
        return new ClusterFacts(Parallel.map(
                nodes,
                node -> surveyor.reachOut(
                        requireNonNull(benchmark.cluster().benchmarkHosts().get(node.name()))
                                .remote(),
                        nodes,
                        false)));
    }

    /** A launch that uses UCX is known by the log level, which is set to make it name its route. */
    private static List<Map<String, String>> ucxSettings(BenchmarkHost host, List<LaunchSpec> launches) {
        return launches.stream()
                .filter(launch -> launch.placement().hosts().contains(host.name()))
                .map(launch -> launch.placement().environment(host, launch.workload()))
                .filter(settings ->
                        Stream.of("UCX_LOG_LEVEL", "UCX_NET_DEVICES").anyMatch(settings::containsKey))
                .toList();
    }

    private List<Finding> examine(ClusterFacts facts, boolean mayRefuse) {
        LaunchSpec launch = benchmark.firstSpecs().get(0);
        BenchmarkNeeds needs = new BenchmarkNeeds(
                benchmark.paths(),
                launch.placement().first().software().mpi().isPresent(),
                launch.workload().library() != Workload.Library.NONE);
        List<Finding> findings = new ArrayList<>();
        for (Check check : Checks.ALL.stream().filter(Check::isQuick).toList()) {
            CheckResults notes = new CheckResults();
            check.examine(facts, notes);
            for (Finding finding : notes.findings()) {
                boolean stops = mayRefuse && finding.isError() && check.stops(finding, needs, facts);
                if (finding.severity() != Finding.Severity.INFO) {
                    findings.add(stops ? finding : finding.asWarning());
                } else if (needs.rdma()) {
                    findings.add(finding);
                }
            }
        }
        return findings;
    }

    private static ProblemException refusal(List<Finding> errors) {
        return ProblemException.failed("nothing was launched, because this would stop the benchmark:\n"
                + errors.stream()
                        .flatMap(error -> FindingText.lines(error, false).stream())
                        .collect(joining("\n"))
                + "\nTo launch all the same, pass -e quick_checks=warn.");
    }
}
