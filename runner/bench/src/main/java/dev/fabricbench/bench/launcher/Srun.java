package dev.fabricbench.bench.launcher;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.settings.SlurmSettings;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has Slurm start the ranks itself. The job is the one that the first host's shell is in. */
record Srun(SlurmStarter step, boolean binds) {
    private static final HelperScript RANK_FILE = HelperScript.of(Srun.class, "with-rank-file.sh");

    HostCommand job(List<RankGroup> groups) {
        BenchmarkHost first = step.placement().first();
        List<String> words = new ArrayList<>(step.keepsOrder() ? List.of() : nodeOfEachRank());
        words.addAll(List.of("srun", "--mpi=" + plugin(first)));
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
        if (step.keepsOrder()) {
            return List.of(
                    "--nodes=" + placement.benchmarkHosts().size(),
                    tasks,
                    "--ntasks-per-node=" + placement.ranksPerNode(),
                    "--nodelist=" + step.nodeList(),
                    "--distribution=block");
        }
        return List.of(tasks, "--nodelist=/dev/fd/3", "--distribution=arbitrary");
    }

    /** Linux takes at most 128 KiB in one argument, and a name for each rank can be more. */
    private List<String> nodeOfEachRank() {
        Placement placement = step.placement();
        return RANK_FILE.words(
                Integer.toString(placement.ranksPerNode()),
                placement.benchmarkHosts().stream().map(SlurmStarter::node).collect(joining(",")));
    }

    /** A step has one command, so where the nodes' commands differ, each node picks its own. The choice is
     * spread over many arguments, since each is limited in length.
     */
    private static List<String> byNode(List<RankGroup> groups) {
        Map<List<String>, List<String>> nodesByCommand = new LinkedHashMap<>();
        groups.forEach(group -> group.benchmarkHosts()
                .forEach(host -> nodesByCommand
                        .computeIfAbsent(group.command(), first -> new ArrayList<>())
                        .add(ShellWords.quote(SlurmStarter.node(host)))));
        List<String> words =
                new ArrayList<>(List.of("/bin/sh", "-c", "eval \"case \\$SLURMD_NODENAME in $* esac\"", "sh"));
        nodesByCommand.forEach(
                (command, nodes) -> words.add(String.join("|", nodes) + ") exec " + ShellWords.join(command) + ";;"));
        return words;
    }
}
