package dev.fabricbench.remote.slurm;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.LocalEndpoint;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.shell.ShellConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The job that the runner is in, as scontrol describes it. */
public final class SlurmJob {
    /** The variable by which Slurm says so. */
    public static final String ID = "SLURM_JOB_ID";

    /** The host variable with the same number, which is also there for a job that the runner is not in. */
    public static final String ID_VARIABLE = "slurm_job_id";

    private static final Duration QUERY_LIMIT = Duration.ofMinutes(2);
    private static final int NOT_FOUND = 127;

    private final String id;
    private final String nodesAtStart;
    private final Cancellation cancellation;

    /** A job's time limit, and what is left of it. */
    public record Time(Duration limit, Duration left) {}

    private SlurmJob(String id, String nodesAtStart, Cancellation cancellation) {
        this.id = id;
        this.nodesAtStart = nodesAtStart;
        this.cancellation = cancellation;
    }

    /** Refuses an environment that is not that of one runner in one ordinary job. Runs nothing. */
    public static SlurmJob in(Map<String, String> environment, Cancellation cancellation) {
        String id = environment.getOrDefault(ID, "");
        if (!id.matches("\\d+")) {
            throw ProblemException.cannotStart("--slurm works inside an allocation, and " + ID
                    + (id.isEmpty() ? " is not set" : " is '" + id + "', not a job's number")
                    + ". Submit a script with sbatch, or put `salloc --nodes=2 --exclusive --no-kill` before the"
                    + " command.");
        }
        if (environment.containsKey("SLURM_HET_SIZE")) {
            throw ProblemException.cannotStart(
                    "--slurm cannot use a heterogeneous job. Ask for all the nodes in one component.");
        }
        String copies = environment.getOrDefault("SLURM_STEP_NUM_TASKS", "1");
        if (!copies.equals("1")) {
            throw ProblemException.cannotStart("srun has started " + copies + " copies of the runner, which would"
                    + " measure each other's traffic. Start it without srun; it reaches the nodes by itself.");
        }
        return new SlurmJob(id, environment.getOrDefault("SLURM_JOB_NODELIST", ""), cancellation);
    }

    public String id() {
        return id;
    }

    /** The nodes, with any that have failed since the job began: a run must not pass over those in silence. */
    public Map<String, NodeAllocation> nodes() {
        JobRecord record = record();
        Map<String, NodeAllocation> live = record.shares(this::expand);
        if (!record.state().equals("RUNNING") || live.isEmpty()) {
            throw ProblemException.cannotStart("Slurm job " + id + " has no nodes to use: its state is "
                    + record.state() + ". Start the runner in a job that is running.");
        }
        List<String> atStart = nodesAtStart.isEmpty() ? List.of() : expand(nodesAtStart);
        Map<String, NodeAllocation> nodes = new LinkedHashMap<>();
        // Inside a step, the variable may name that step's nodes only.
        if (atStart.containsAll(live.keySet())) {
            atStart.forEach(node -> nodes.put(node, NodeAllocation.NOTHING));
        }
        nodes.putAll(live);
        return nodes;
    }

    /** Asks anew each time, since an operator can move the limit. Empty if there is none. */
    public Optional<Time> time() {
        return record().time();
    }

    JobRecord record() {
        return JobRecord.of(id, scontrol("--details", "show", "job", id));
    }

    private List<String> expand(String nodeList) {
        return scontrol("show", "hostnames", nodeList).lines().toList();
    }

    private String scontrol(String... arguments) {
        List<String> words =
                Stream.concat(Stream.of("scontrol"), Stream.of(arguments)).toList();
        try (Connection here = new ShellConnection(new LocalEndpoint("localhost", Path.of("/")))) {
            CommandResult result = here.run(Command.program(words).withTimeout(QUERY_LIMIT), cancellation);
            if (result.exitCode() == NOT_FOUND) {
                throw ProblemException.cannotStart("--slurm needs scontrol and srun. Put Slurm's programs on PATH.");
            }
            if (!result.succeeded()) {
                throw unanswered(result.stderr().tail(500).strip());
            }
            return result.stdout().text();
        } catch (CommandTimeoutException e) {
            throw unanswered("no answer within " + QUERY_LIMIT.toSeconds() + " s");
        }
    }

    private ProblemException unanswered(String reason) {
        return ProblemException.cannotStart("Slurm does not describe job " + id + ": " + reason
                + ". Check it with `scontrol show job " + id + "`.");
    }
}
