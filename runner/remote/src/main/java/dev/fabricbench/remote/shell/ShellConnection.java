package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.Input;
import dev.fabricbench.remote.connection.RemoteProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection that keeps one shell for each user, over whatever transport the endpoint names. */
public final class ShellConnection implements Connection {
    /** Larger input gets a channel of its own, as shells read their requests slowly. */
    private static final int LARGEST_INLINE_INPUT = 64 * 1024;

    private final Endpoint endpoint;
    /** Logins take turns, since sshd drops connections when many arrive at once. */
    private final Object login = new Object();

    private Shells shells;
    private volatile boolean mayBeBooting = true;
    private volatile @Nullable NodeLease claim;

    public ShellConnection(Endpoint endpoint) {
        this.endpoint = endpoint;
        this.shells = new Shells(endpoint.host(), endpoint.newTransport());
    }

    @Override
    public String host() {
        return endpoint.host();
    }

    @Override
    public void connect(Cancellation cancellation) {
        Shells current = shells();
        current.giveBack(Optional.empty(), take(current, Optional.empty(), cancellation));
    }

    @Override
    public CommandResult run(Command command, Cancellation cancellation) {
        if (command.input().size() > LARGEST_INLINE_INPUT) {
            AttachedProcess process = attach(command, cancellation);
            process.feed(command.input());
            return process.await(cancellation);
        }
        byte[] input = read(command.input());
        Shells current = shells();
        Shell shell = take(current, command.become(), cancellation);
        try {
            CommandResult result = shell.run(command, input, cancellation);
            current.giveBack(command.become(), shell);
            return result;
        } catch (RuntimeException e) {
            shell.close();
            throw e;
        }
    }

    @Override
    public RemoteProcess start(Command command, Cancellation cancellation) {
        if (command.input().size() > 0) {
            throw new IllegalArgumentException("a started command takes its input from RemoteProcess.stdin()");
        }
        return attach(command, cancellation);
    }

    @Override
    public void reset() {
        replaceShells().close();
    }

    @Override
    public void close() {
        shells().close();
    }

    /** From now on, no command runs before the node has been claimed. */
    void carry(NodeLease runsClaim) {
        claim = runsClaim;
    }

    /** Renews the claim if a shell still carries it. A node that was lost is claimed again by its next command. */
    void renewClaim(Cancellation cancellation) {
        Shells current = shells();
        if (claim != null && current.anyClaiming()) {
            Shell shell = idleOrNew(current, Optional.empty(), cancellation);
            current.giveBack(Optional.empty(), claimed(shell, cancellation));
        }
    }

    private AttachedProcess attach(Command command, Cancellation cancellation) {
        // The shell ends with the command, so one that is idle stays to carry the claim.
        Shell shell = claim == null
                ? take(shells(), command.become(), cancellation)
                : claimed(open(shells(), command.become(), cancellation), cancellation);
        try {
            return new AttachedProcess(this, command.become(), shell, shell.attach(command));
        } catch (RuntimeException e) {
            shell.close();
            throw e;
        }
    }

    private Shell take(Shells from, Optional<Become> user, Cancellation cancellation) {
        Shell shell = idleOrNew(from, user, cancellation);
        return shell.isClaiming() ? shell : claimed(shell, cancellation);
    }

    private Shell claimed(Shell shell, Cancellation cancellation) {
        try {
            if (claim != null) {
                claim.layIn(shell, host(), cancellation);
            }
            return shell;
        } catch (RuntimeException e) {
            shell.close();
            throw e;
        }
    }

    private Shell idleOrNew(Shells from, Optional<Become> user, Cancellation cancellation) {
        cancellation.throwIfCancelled();
        return from.takeIdle(user).orElseGet(() -> {
            synchronized (login) {
                return from.takeIdle(user).orElseGet(() -> open(from, user, cancellation));
            }
        });
    }

    private Shell open(Shells from, Optional<Become> user, Cancellation cancellation) {
        synchronized (login) {
            cancellation.throwIfCancelled();
            Duration bootWait = mayBeBooting ? endpoint.bootWait() : Duration.ZERO;
            mayBeBooting = false;
            return Retries.connect(() -> from.open(user, cancellation), bootWait, cancellation);
        }
    }

    private synchronized Shells shells() {
        return shells;
    }

    private synchronized Shells replaceShells() {
        Shells old = shells;
        shells = new Shells(endpoint.host(), endpoint.newTransport());
        return old;
    }

    private static byte[] read(Input input) {
        try (InputStream source = input.source().open()) {
            return source.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
