package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Script;
import java.time.Duration;
import java.util.function.BiConsumer;

/**
 * A run's hold on the nodes that it works on. The run's shells carry it, so it needs no channel of its own and ends
 * with the connection. It is also a lease, for the node that never learns of that end.
 */
public final class NodeLease {
    public static final Duration LEASE = Duration.ofSeconds(60);

    static final Duration RENEWAL = LEASE.dividedBy(4);

    /** A runner that stands still for this long may miss the end of its lease. */
    static final Duration RISKY_SUSPENSION = LEASE.minus(RENEWAL.multipliedBy(2));

    private static final Script SCRIPT =
            Script.resource(NodeLease.class, "claim.sh").selfContained();
    private static final int TAKEN = 75;

    private final String run = Shell.newMark();
    private final Command command;
    private final BiConsumer<String, String> whenTaken;

    /**
     * Prepares a claim, which is laid on each node when that is first used.
     *
     * @param note tells other runs whose claim this is
     * @param whenTaken is given a host that another run has, with that run's note, and must cancel this run
     */
    public NodeLease(String note, BiConsumer<String, String> whenTaken) {
        this.command = SCRIPT.call(run, note, Long.toString(LEASE.toSeconds()));
        this.whenTaken = whenTaken;
    }

    /** Lays or renews the claim through one shell, in one round trip. */
    void layIn(Shell shell, String host, Cancellation cancellation) {
        CommandResult result = shell.run(command, new byte[0], cancellation);
        if (result.exitCode() == TAKEN) {
            whenTaken.accept(host, result.stdout().text().strip());
            throw new CancelledException();
        }
        shell.carryClaim(run, LEASE);
    }
}
