package dev.fabricbench.cli.run;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.JobEnd;
import dev.fabricbench.remote.slurm.SlurmJob;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The nodes of the Slurm job that the runner is in. */
public final class SlurmAllocation implements Target {
    private final Map<String, String> environment;

    public SlurmAllocation(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public Inventory open(Lifecycle life) {
        SlurmJob job = SlurmJob.in(environment, life.cancellation());
        Map<String, Object> hosts = new LinkedHashMap<>();
        job.nodes().forEach((node, share) -> hosts.put(node, share.variables()));
        Cancellation runEnded = new Cancellation();
        life.defer(runEnded::cancel);
        TimeLimit.watch(job, life, runEnded);
        Background.attempt(() -> stopAtTheEnd(new JobEnd(job, List.copyOf(hosts.keySet())), life, runEnded));
        Map<String, Object> group = Map.of("hosts", hosts, "vars", Map.of(SlurmJob.ID_VARIABLE, job.id()));
        return Inventory.parse(
                new JsonMapper().valueToTree(Map.of("nodes", group)).toString(), "Slurm job " + job.id());
    }

    /** Under salloc no signal tells of the job's end, and its healthy nodes would be blamed for their silence. */
    private static void stopAtTheEnd(JobEnd end, Lifecycle life, Cancellation runEnded) {
        try {
            String state = end.await(runEnded);
            if (!life.cancellation().isCancelled()) {
                life.stop(ExitCode.TERMINATED);
                life.screen()
                        .warn("Slurm job " + end.job().id() + " has ended (" + state + "), so the run stops here.");
            }
        } catch (CancelledException | ProblemException | UnreachableException e) {
            // The run is over, or it meets the same trouble with Slurm and reports it.
        }
    }
}
