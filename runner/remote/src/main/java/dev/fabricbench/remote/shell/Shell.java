package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.Transport;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Retry;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/** One long-lived shell, of one user on one host. It runs one command at a time. */
final class Shell implements AutoCloseable {
    private static final Duration GREETING_LIMIT = Duration.ofSeconds(60);
    /** Fits the buffers of any pipe or socket, so that writing it cannot block. */
    private static final int SMALL_REQUEST = 16 * 1024;

    private static final byte[] RELEASE_BOTH_RELAYS = {'\n', '\n'};

    private final String host;
    private final Channel channel;
    private final FramedStream stdout = new FramedStream();
    private final FramedStream stderr = new FramedStream();
    private final Requests requests = new Requests();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile int processId;
    private volatile boolean claiming;

    private Shell(String host, Channel channel) {
        this.host = host;
        this.channel = channel;
    }

    static Shell open(String host, Transport transport, Optional<Become> become, Cancellation cancellation) {
        Shell shell = new Shell(host, transport.open(cancellation));
        try {
            CompletableFuture<Integer> greeting = Background.call(() -> shell.greet(transport, become));
            if (Background.finishes(greeting, GREETING_LIMIT, cancellation)) {
                shell.processId = Background.result(greeting);
                return shell;
            }
            throw new UnreachableException(
                    host,
                    Step.CONNECT,
                    "no shell answered within " + GREETING_LIMIT.toSeconds() + " s",
                    "Check that the login scripts" + (become.isPresent() ? " and sudo" : "")
                            + " do not wait for input.");
        } catch (IOException e) {
            shell.close();
            throw new UnreachableException(
                    host,
                    Step.CONNECT,
                    "the shell ended as it started",
                    "Check that /bin/sh is a POSIX shell.",
                    Retry.SOON);
        } catch (RuntimeException e) {
            shell.close();
            throw e;
        }
    }

    /** Returns text that no output holds by chance. */
    static String newMark() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return HexFormat.of().toHexDigits(random.nextLong()) + HexFormat.of().toHexDigits(random.nextLong());
    }

    int processId() {
        return processId;
    }

    /** Whether this shell carries the run's claim on its node. */
    boolean isClaiming() {
        return claiming;
    }

    /** From now on the node ends this shell, and its task, if the run lets its claim lapse. */
    void carryClaim(String run, Duration lease) {
        if (!claiming) {
            claiming = true;
            send(Requests.lease(run, lease));
        }
    }

    boolean isOpen() {
        return !stdout.hasEnded() && !stderr.hasEnded();
    }

    boolean isClosed() {
        return closed.get();
    }

    /** Runs a command in one round trip. After an exception the shell is of no further use. */
    CommandResult run(Command command, byte[] input, Cancellation cancellation) {
        boolean relayed = command.script().kind() != Script.Kind.SELF_CONTAINED;
        byte[] request = requests.call(relayed ? "fb_relayed" : "fb_direct", command, input);
        Reply reply = new Reply(host, command, stdout, stderr);
        send(request);
        CommandResult result = reply.await(cancellation, () -> hangUp(reply));
        if (relayed) {
            var unused = skipFrame();
            send(RELEASE_BOTH_RELAYS);
        }
        return result;
    }

    /** Starts this shell's last command, and returns once {@link #stdin} leads to it. */
    Reply attach(Command command) {
        byte[] request = requests.call("fb_attached", command, new byte[0]);
        CompletableFuture<Integer> started = skipFrame();
        Reply reply = new Reply(host, command, stdout, stderr);
        send(request);
        // Not cancelled, because the command is on its way and the caller needs the means to stop it.
        if (!Background.finishes(started, Reply.STOP_WAIT.multipliedBy(3), new Cancellation())) {
            close();
        }
        return reply;
    }

    OutputStream stdin() {
        return channel.stdin();
    }

    @Override
    public void close() {
        stdout.abandon();
        stderr.abandon();
        if (!closed.getAndSet(true)) {
            channel.close();
        }
    }

    private int greet(Transport transport, Optional<Become> become) throws IOException {
        String mark = newMark();
        CompletableFuture<Integer> ready = skipFrame();
        Background.attempt(() -> stdout.pump(channel.stdout(), mark));
        Handshake greeting = new Handshake(host, channel);
        greeting.reachShell(transport);
        become.ifPresent(greeting::become);
        Background.attempt(() -> stderr.pump(channel.stderr(), mark));
        send(Requests.driver(mark));
        return Background.result(ready);
    }

    private CompletableFuture<Integer> skipFrame() {
        CompletableFuture<Integer> stderrEnd = stderr.expect(FramedStream.Sink.DISCARD);
        return stdout.expect(FramedStream.Sink.DISCARD).thenCompose(number -> stderrEnd);
    }

    /** The end of its input tells the driver to stop the task. */
    private void hangUp(Reply reply) {
        Background.attempt(channel.stdin()::close);
        reply.endsWithin(Reply.STOP_WAIT, new Cancellation());
    }

    private void send(byte[] request) {
        if (request.length <= SMALL_REQUEST) {
            write(request);
        } else {
            Background.attempt(() -> write(request));
        }
    }

    private void write(byte[] request) {
        try {
            channel.stdin().write(request);
            channel.stdin().flush();
        } catch (IOException e) {
            close();
        }
    }
}
