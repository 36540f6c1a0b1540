package dev.fabricbench.remote.slurm;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.ProcessChannel;
import java.time.Duration;
import java.util.List;

/** Notices the end of a job without polling the controller: an idle step ends with it. */
public record JobEnd(SlurmJob job, List<String> nodes) {
    private static final Duration PAUSE = Duration.ofSeconds(5);

    /** Returns the state in which the job has ended. */
    public String await(Cancellation cancellation) {
        for (int turn = 0; ; turn++) {
            idleOn(nodes.get(turn % nodes.size()), cancellation);
            JobRecord record = job.record();
            if (record.hasEnded()) {
                return record.state();
            }
            // It was only the step's node that went away.
            cancellation.sleep(PAUSE);
        }
    }

    private void idleOn(String node, Cancellation cancellation) {
        try (Channel step =
                new ProcessChannel(new SlurmEndpoint(node, node, job.id(), NodeAllocation.NOTHING).start())) {
            Background.finishes(Background.call(step.stdout()::readAllBytes), Background.FOREVER, cancellation);
        }
    }
}
