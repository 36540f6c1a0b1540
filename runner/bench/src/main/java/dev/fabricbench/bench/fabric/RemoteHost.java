package dev.fabricbench.bench.fabric;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.RemoteProcess;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.NodeAllocation;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A host of the play, with the user and the environment that its commands run with.
 *
 * @param environment may hold secrets, so it reaches no command line
 */
public record RemoteHost(
        String name,
        Connection connection,
        Optional<Become> become,
        Map<String, String> environment,
        Variables variables) {
    private static final Duration QUERY_LIMIT = Duration.ofMinutes(2);

    /** The host's variables as text; a list is joined with commas, and an empty text counts as none. */
    public interface Variables {
        Optional<String> find(String name);
    }

    public Optional<String> variable(String name) {
        return variables.find(name);
    }

    /** Whether a stack or a lab of ours made the host, so that we may change it unasked. */
    public boolean isManaged() {
        return variable("fabricbench_managed").filter("true"::equalsIgnoreCase).isPresent();
    }

    /** Whether we may change its kernel's settings: it is ours, or the user has named its cloud as the target. */
    public boolean mayReconfigure() {
        return isManaged()
                || variable("target").filter(Set.of("azure", "aws")::contains).isPresent();
    }

    /** Where sysfs is mounted. */
    public String sysfs() {
        return variable("fabric_sysfs").orElse("/sys");
    }

    /** What the Slurm job has of the host; empty unless the host is reached through Slurm. */
    public Optional<NodeAllocation> share() {
        return NodeAllocation.of(this::variable);
    }

    /** Runs a short command. */
    public CommandResult run(Command command, Cancellation cancellation) {
        return connection.run(dressed(command.withTimeout(command.timeout().orElse(QUERY_LIMIT))), cancellation);
    }

    /** Returns what a short command prints. The purpose words its failure: "cannot read the counters". */
    public String ask(String purpose, Command command, Cancellation cancellation) {
        CommandResult result = run(command, cancellation);
        if (!result.succeeded()) {
            throw ProblemException.taskFailed(name + ": cannot " + purpose + ": "
                    + result.stderr().tail(1000).strip());
        }
        return result.stdout().text();
    }

    public RemoteProcess start(Command command, Cancellation cancellation) {
        return connection.start(dressed(command), cancellation);
    }

    private Command dressed(Command command) {
        return command.withEnvironment(environment).withBecome(become);
    }

    @Override
    public String toString() {
        return name;
    }
}
