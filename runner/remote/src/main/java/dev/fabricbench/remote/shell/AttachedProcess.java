package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.Input;
import dev.fabricbench.remote.connection.RemoteProcess;
import dev.fabricbench.remote.connection.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A command that has a shell, and that shell's input, to itself. */
final class AttachedProcess implements RemoteProcess {
    private static final Script STOP = new Script("fb_stop $(fb_children \"$1\")", Script.Kind.SELF_CONTAINED);

    private final Connection connection;
    private final Optional<Become> become;
    private final Shell shell;
    private final Reply reply;

    AttachedProcess(Connection connection, Optional<Become> become, Shell shell, Reply reply) {
        this.connection = connection;
        this.become = become;
        this.shell = shell;
        this.reply = reply;
    }

    /** Streams the input to the command, which need not read all of it. */
    void feed(Input input) {
        Background.attempt(() -> {
            try (InputStream source = input.source().open()) {
                byte[] buffer = new byte[256 * 1024];
                int length = source.read(buffer);
                while (length >= 0 && write(buffer, length)) {
                    length = source.read(buffer);
                }
            } catch (IOException e) {
                reply.fail(e);
                return;
            }
            stdin().close();
        });
    }

    @Override
    public OutputStream stdin() {
        return shell.stdin();
    }

    @Override
    public boolean waitFor(Duration limit, Cancellation cancellation) {
        return reply.endsWithin(limit, cancellation);
    }

    @Override
    public CommandResult await(Cancellation cancellation) {
        try (shell) {
            return reply.await(cancellation, this::stop);
        }
    }

    @Override
    public CommandResult stop() {
        try (shell) {
            if (shell.isOpen() && !reply.hasExitCode() && signalFromAnotherShell()) {
                reply.endsWithin(Reply.STOP_WAIT, new Cancellation());
            }
            return reply.soFar();
        }
    }

    @Override
    public void close() {
        stop();
    }

    private boolean signalFromAnotherShell() {
        Command stop = STOP.call(Integer.toString(shell.processId())).withBecome(become);
        Cancellation giveUp = new Cancellation();
        CompletableFuture<CommandResult> stopping = Background.call(() -> connection.run(stop, giveUp));
        boolean answered = Background.finishes(stopping, Reply.STOP_WAIT, new Cancellation());
        giveUp.cancel();
        return answered && !stopping.isCompletedExceptionally();
    }

    private boolean write(byte[] buffer, int length) {
        return Background.quietly(() -> stdin().write(buffer, 0, length));
    }
}
