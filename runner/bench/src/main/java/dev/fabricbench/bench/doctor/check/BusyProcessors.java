package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.HostProcess;
import dev.fabricbench.bench.results.Finding;
import java.util.List;

/**
 * A rank that shares its processor is slow, and so is every collective that waits for it. The node's own processes
 * are judged, since the load average lags by minutes, and in a container is the whole machine's.
 */
final class BusyProcessors implements Check {
    private static final int BUSY_PERCENT = 50;

    @Override
    public String subject() {
        return "busy processors";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node :
                notes.among(facts.nodes(), node -> !node.processes().isEmpty(), LeftoverProcesses.NO_PROCESSES)) {
            List<HostProcess> busy = node.processes().stream()
                    .filter(process ->
                            process.percent() >= BUSY_PERCENT || (process.alwaysRunnable() && process.percent() > 0))
                    .toList();
            LeftoverProcesses.note(
                    node,
                    busy,
                    notes,
                    Finding.warning(
                            "processors-busy",
                            "Other work keeps a processor busy, which can spoil a measurement.",
                            LeftoverProcesses.LEAVE_THEM));
        }
    }
}
