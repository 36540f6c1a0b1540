package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The connections of one run, one for each endpoint. Its owner closes it. */
public final class ConnectionPool implements AutoCloseable {
    private final Map<Endpoint, ShellConnection> connections = new ConcurrentHashMap<>();
    private final Set<ShellConnection> renewing = ConcurrentHashMap.newKeySet();
    private final Cancellation closed = new Cancellation();

    /** Returns the endpoint's connection, which connects when it is first used. */
    public Connection get(Endpoint endpoint) {
        return connections.computeIfAbsent(endpoint, ShellConnection::new);
    }

    /** The same for a node that the run claims before it does anything there, and for as long as it is connected. */
    public Connection get(Endpoint endpoint, NodeLease claim) {
        ShellConnection connection = connections.computeIfAbsent(endpoint, ShellConnection::new);
        connection.carry(claim);
        if (renewing.add(connection)) {
            renewLater(connection);
        }
        return connection;
    }

    private void renewLater(ShellConnection connection) {
        CompletableFuture.delayedExecutor(NodeLease.RENEWAL.toSeconds(), TimeUnit.SECONDS, Runnable::run)
                .execute(() -> Background.attempt(() -> {
                    try {
                        connection.renewClaim(closed);
                    } catch (UnreachableException | CancelledException e) {
                        // The next task meets the same obstacle, and reports it.
                    } finally {
                        if (!closed.isCancelled()) {
                            renewLater(connection);
                        }
                    }
                }));
    }

    @Override
    public void close() {
        closed.cancel();
        Parallel.forEach(List.copyOf(connections.values()), ShellConnection::close);
    }
}
