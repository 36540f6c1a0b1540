package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.Suspensions;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.OutputListener.Origin;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The output and exit code of a command, as they come in. */
final class Reply {
    /** The five seconds between TERM and KILL, and as many for a busy host. */
    static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final String host;
    private final Optional<Duration> timeout;
    private final long startNanos = System.nanoTime();
    private final Duration suspendedBefore = Suspensions.ofThisProcess().total();
    private final CapturedStream stdout = new CapturedStream();
    private final CapturedStream stderr = new CapturedStream();
    private final CompletableFuture<Integer> exitCode;

    Reply(String host, Command command, FramedStream stdoutFrames, FramedStream stderrFrames) {
        this.host = host;
        this.timeout = command.timeout();
        FramedStream.Sink stdoutStore =
                command.stdoutTarget().isPresent() ? command.stdoutTarget().get()::write : stdout::append;
        var stdoutEnd = stdoutFrames.expect(listening(stdoutStore, Origin.STDOUT, command.listener()));
        var stderrEnd = stderrFrames.expect(listening(stderr::append, Origin.STDERR, command.listener()));
        this.exitCode = stdoutEnd.thenCompose(code -> stderrEnd);
    }

    boolean endsWithin(Duration limit, Cancellation cancellation) {
        return Background.finishes(exitCode, limit, cancellation);
    }

    boolean hasExitCode() {
        return exitCode.isDone() && !exitCode.isCompletedExceptionally();
    }

    /** Ends the wait, because the command cannot be given its input. */
    void fail(IOException failure) {
        exitCode.completeExceptionally(failure);
    }

    /** Waits for the result. If there will be none, it has the command stopped before it throws. */
    CommandResult await(Cancellation cancellation, Runnable stop) {
        Duration remaining = timeout.map(limit -> limit.minusNanos(System.nanoTime() - startNanos))
                .orElse(Background.FOREVER);
        try {
            if (endsWithin(remaining, cancellation)) {
                return new CommandResult(Background.result(exitCode), stdout, stderr);
            }
        } catch (EOFException e) {
            cancellation.throwIfCancelled();
            throw lost();
        } catch (IOException e) {
            stop.run();
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (RuntimeException e) {
            stop.run();
            throw e;
        }
        stop.run();
        throw new CommandTimeoutException(host, timeout.orElseThrow(), soFar());
    }

    CommandResult soFar() {
        return new CommandResult(hasExitCode() ? exitCode.join() : -1, stdout, stderr);
    }

    private UnreachableException lost() {
        Duration suspended = Suspensions.ofThisProcess().total().minus(suspendedBefore);
        if (suspended.compareTo(NodeLease.RISKY_SUSPENSION) >= 0) {
            return new UnreachableException(
                    host,
                    Step.SESSION,
                    "the runner was suspended for " + suspended.toSeconds() + " s, so the node stopped the command",
                    "Nothing is known to be wrong with the node. Run the playbook again, and keep the runner awake.");
        }
        return new UnreachableException(
                host,
                Step.SESSION,
                "the connection was lost while a command ran",
                "Check whether the host rebooted, froze or left the network. The command was not sent again.");
    }

    private static FramedStream.Sink listening(FramedStream.Sink store, Origin origin, OutputListener listener) {
        return new FramedStream.Sink() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                store.write(bytes, offset, length);
                listener.output(origin, Arrays.copyOfRange(bytes, offset, offset + length));
            }

            @Override
            public void end() {
                listener.end(origin);
            }
        };
    }
}
