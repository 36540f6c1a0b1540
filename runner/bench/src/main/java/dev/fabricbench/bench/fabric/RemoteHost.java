package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.settings.HostSettings;
import dev.fabricbench.bench.settings.SlurmSettings;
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
        HostSettings settings) {
    private static final Duration QUERY_LIMIT = Duration.ofMinutes(2);

    /** Where sysfs is mounted. */
    public String sysfs() {
        return settings.fabric().sysfs();
    }

    /** What the Slurm job has of the host; empty unless the host is reached through Slurm. */
    public Optional<NodeAllocation> share() {
        return settings.slurm().map(SlurmSettings::allocation);
    }

    /** Runs a short command. */
    public CommandResult run(Command command, Cancellation cancellation) {
        return connection.run(dressed(command.withTimeout(command.timeout().orElse(QUERY_LIMIT))), cancellation);
    }

    /** Returns what a short command prints. The purpose words its failure: "cannot read the counters". */
    public String ask(String purpose, Command command, Cancellation cancellation) {
        CommandResult result = run(command, cancellation);
        if (!result.succeeded()) {
            throw ProblemException.failed(name + ": cannot " + purpose + ": "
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
