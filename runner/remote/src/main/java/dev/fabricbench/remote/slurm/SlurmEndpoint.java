package dev.fabricbench.remote.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.Transport;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A node of the Slurm job that the runner is in. Each shell is a step that has all the job's resources there. */
public record SlurmEndpoint(String host, String node, String job, NodeAllocation share) implements Endpoint, Transport {
    private static final Script FORGET_STEP = Script.resource(SlurmEndpoint.class, "forget-step.sh");

    /** Less than a shell has to answer, so that a refusal comes in Slurm's words. */
    private static final int START_SECONDS = 50;

    /** Refuses a host that did not come from the job, since its place and resources there are not known. */
    public static SlurmEndpoint of(String host, HostVariables variables, Optional<String> job) {
        String node = variables.first("ansible_host").orElse(host);
        if (!node.matches("\\w[\\w.-]*")) {
            throw ProblemException.failed(
                    "'" + node + "' is not the name of one Slurm node. Correct the ansible_host of " + host + ".");
        }
        if (job.isEmpty() || variables.first(NodeAllocation.INDEX).isEmpty()) {
            throw ProblemException.failed(host + " is reached through Slurm, which takes --slurm in place of an"
                    + " inventory. Start the runner with sbatch or salloc, and pick among the job's nodes with -l.");
        }
        return new SlurmEndpoint(host, node, job.get(), NodeAllocation.read(variables));
    }

    @Override
    public Transport newTransport() {
        return this;
    }

    @Override
    public Channel open(Cancellation cancellation) {
        Channel step = new StepChannel(start());
        // If srun has ended already, the greeting finds out why.
        Background.quietly(() -> step.stdin().write(FORGET_STEP.text().getBytes(UTF_8)));
        return step;
    }

    /** Starts srun, whose standard streams are those of a shell on the node. */
    Process start() {
        try {
            return new ProcessBuilder(command()).start();
        } catch (IOException e) {
            throw explain(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public UnreachableException explain(String stderr) {
        List<String> complaints = stderr.lines()
                .filter(line -> !line.isBlank())
                .distinct()
                .limit(3)
                .toList();
        return new UnreachableException(
                host,
                Step.CONNECT,
                "no step of job " + job + " started on " + node + ": " + String.join("; ", complaints),
                "See `scontrol show node " + node + "` and `scontrol show job " + job + "`.");
    }

    private List<String> command() {
        // In a session of its own, srun is spared a terminal's Ctrl-C, and is still there to clean up.
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", FORGET_STEP.text() + "exec \"$@\"", "sh"));
        command.addAll(List.of("setsid", "srun", "--jobid=" + job, "--job-name=fabricbench", "--quiet"));
        command.addAll(List.of("--nodes=1", "--ntasks=1", "--nodelist=" + node, "--immediate=" + START_SECONDS));
        command.addAll(List.of("--overlap", "--mem=0", "--cpu-bind=none", "--mpi=none", "--export=ALL"));
        share.gres().ifPresent(gres -> command.add("--gres=" + gres));
        // Slurm holds back partial lines unless the output is a terminal, which cat hides from the tasks.
        command.addAll(List.of("--unbuffered", "/bin/sh", "-c", "/bin/sh | cat"));
        return command;
    }
}
