package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.HostProcess;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.tool.catalog.Tools;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Ranks and workers of an earlier run hold ports, memory and processors. They may be someone's job, so they only warn. */
final class LeftoverProcesses implements Check {
    static final String NO_PROCESSES = "the processes cannot be listed";
    static final String LEAVE_THEM =
            "This may be someone's work: 'ps -o user,lstart,args -p ID' says whose. Wait for it to end, or measure other nodes.";

    private static final Pattern LAUNCHER = Pattern.compile("mpirun|mpiexec.*|orted|prted|prterun|hydra_.*");
    private static final Pattern RAY = Pattern.compile("raylet|gcs_server|ray::.*");

    @Override
    public String subject() {
        return "leftover ranks and Ray workers";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node :
                notes.among(facts.nodes(), node -> !node.processes().isEmpty(), NO_PROCESSES)) {
            List<HostProcess> processes =
                    node.processes().stream().filter(process -> !process.kept()).toList();
            Predicate<HostProcess> isRay =
                    process -> RAY.matcher(process.name()).matches();
            Predicate<HostProcess> isRank = process -> process.launched()
                    || LAUNCHER.matcher(process.name()).matches()
                    || Tools.ALL.hasProcess(process.name());
            note(
                    node,
                    processes.stream().filter(isRank.and(isRay.negate())).toList(),
                    notes,
                    Finding.warning(
                            "leftover-ranks", "Processes of another benchmark or MPI job are running.", LEAVE_THEM));
            note(
                    node,
                    processes.stream().filter(isRay).toList(),
                    notes,
                    Finding.warning(
                            "leftover-ray",
                            "Ray is running, and was not kept up on purpose by fabricbench.",
                            LEAVE_THEM));
        }
    }

    /** Lists the processes in a line of their own, so that nodes with the same programs are grouped. */
    static void note(HostFacts node, List<HostProcess> processes, CheckResults notes, Finding finding) {
        if (!processes.isEmpty()) {
            List<String> names = processes.stream()
                    .map(HostProcess::name)
                    .distinct()
                    .sorted()
                    .toList();
            String ids =
                    Words.names(processes.stream().map(HostProcess::toString).toList());
            notes.add(
                    node,
                    finding.comparing("an idle node", Words.names(names)).shownBy(List.of(node.name() + ": " + ids)));
        }
    }
}
