package dev.fabricbench.bench.launcher;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.settings.SlurmSettings;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Has Slurm start the ranks itself. The job is the one that the first host's shell is in. */
record Srun(SlurmStep step, boolean binds) {
    HostCommand job(List<RankGroup> groups) {
        BenchmarkHost first = step.placement().first();
        List<String> words = new ArrayList<>(List.of("srun", "--mpi=" + plugin(first)));
        words.addAll(layout());
        words.addAll(List.of("--overlap", "--mem=0", "--cpu-bind=" + (binds ? "cores" : "none")));
        step.gres().ifPresent(gres -> words.add("--gres=" + gres));
        words.addAll(List.of("--kill-on-bad-exit=1", "--export=ALL", "--quiet"));
        words.addAll(groups.size() == 1 ? groups.get(0).command() : byNode(groups));
        return new HostCommand(first.name(), first.software().environment(), words);
    }

    private String plugin(BenchmarkHost host) {
        return host.remote()
                .settings()
                .slurm()
                .flatMap(SlurmSettings::mpiPlugin)
                .orElse(
                        switch (step.flavour()) {
                            case OPEN_MPI -> "pmix";
                            case INTEL_MPI -> "pmi2";
                        });
    }

    private List<String> layout() {
        Placement placement = step.placement();
        String tasks = "--ntasks=" + placement.ranks();
        if (step.isInSlurmOrder()) {
            return List.of(
                    "--nodes=" + placement.benchmarkHosts().size(),
                    tasks,
                    "--ntasks-per-node=" + placement.ranksPerNode(),
                    "--nodelist=" + step.nodeList(),
                    "--distribution=block");
        }
        String nodeOfEachRank = placement.benchmarkHosts().stream()
                .flatMap(host -> Collections.nCopies(placement.ranksPerNode(), SlurmStep.node(host)).stream())
                .collect(joining(","));
        return List.of(tasks, "--nodelist=" + nodeOfEachRank, "--distribution=arbitrary");
    }

    /** A step has one command, so where the nodes' commands differ, each node picks its own. */
    private static List<String> byNode(List<RankGroup> groups) {
        String choice = groups.stream()
                .map(group -> group.benchmarkHosts().stream()
                                .map(host -> ShellWords.quote(SlurmStep.node(host)))
                                .collect(joining("|"))
                        + ") exec " + ShellWords.join(group.command()) + ";;")
                .collect(joining(" ", "case $SLURMD_NODENAME in ", " esac"));
        return List.of("/bin/sh", "-c", choice);
    }
}
