package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.Suspensions;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Transport;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The shells on one transport. A user has one, and more only while commands overlap. */
final class Shells implements AutoCloseable {
    private static final int MOST_IDLE_PER_USER = 4;

    private final String host;
    private final Transport transport;
    private final Map<Optional<Become>, Deque<Shell>> idle = new HashMap<>();
    private Duration suspendedSoFar = Suspensions.ofThisProcess().total();
    private final Set<Shell> opened = new HashSet<>();
    private boolean closed;

    Shells(String host, Transport transport) {
        this.host = host;
        this.transport = transport;
    }

    synchronized Optional<Shell> takeIdle(Optional<Become> user) {
        dropIdleAfterSuspension();
        Deque<Shell> shells = idleOf(user);
        shells.removeIf(shell -> !shell.isOpen());
        return Optional.ofNullable(shells.poll());
    }

    synchronized boolean anyClaiming() {
        return opened.stream().anyMatch(shell -> shell.isOpen() && shell.isClaiming());
    }

    Shell open(Optional<Become> user, Cancellation cancellation) {
        Shell shell = Shell.open(host, transport, user, cancellation);
        if (!adopt(shell)) {
            shell.close();
            transport.close();
            throw new UnreachableException(
                    host,
                    UnreachableException.Step.SESSION,
                    "the connection was reset while it was being made",
                    "Run the task again.");
        }
        return shell;
    }

    void giveBack(Optional<Become> user, Shell shell) {
        if (!keep(user, shell)) {
            shell.close();
        }
    }

    @Override
    public void close() {
        List<Shell> shells;
        synchronized (this) {
            closed = true;
            shells = List.copyOf(opened);
        }
        shells.forEach(Shell::close);
        transport.close();
    }

    /** The node may have ended them meanwhile, and that news can still be on its way. New ones claim the node anew. */
    private void dropIdleAfterSuspension() {
        Duration earlier = suspendedSoFar;
        suspendedSoFar = Suspensions.ofThisProcess().total();
        if (suspendedSoFar.minus(earlier).compareTo(NodeLease.RISKY_SUSPENSION) >= 0) {
            idle.values().stream().flatMap(Deque::stream).forEach(shell -> Background.attempt(shell::close));
            idle.clear();
        }
    }

    private synchronized boolean adopt(Shell shell) {
        opened.removeIf(Shell::isClosed);
        return !closed && opened.add(shell);
    }

    private synchronized boolean keep(Optional<Become> user, Shell shell) {
        return idleOf(user).size() < MOST_IDLE_PER_USER && idleOf(user).offerFirst(shell);
    }

    private Deque<Shell> idleOf(Optional<Become> user) {
        return idle.computeIfAbsent(user, unused -> new ArrayDeque<>());
    }
}
