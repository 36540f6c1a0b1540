package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.Transport;
import dev.fabricbench.remote.connection.UnreachableException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Opens shells as sessions of one link, and of a further link when sshd's MaxSessions is reached. */
final class SshjTransport implements Transport {
    private final SshServer server;
    private final SshFailures failures;
    private final List<SshLink> links = new CopyOnWriteArrayList<>();

    SshjTransport(SshServer server) {
        this.server = server;
        this.failures = new SshFailures(server);
    }

    @Override
    public Channel open(Cancellation cancellation) {
        for (SshLink link : links) {
            try {
                if (link.isUp()) {
                    return openOn(link, cancellation);
                }
                drop(link);
            } catch (IOException fullOrLost) {
                // Another link may have room.
            }
        }
        SshLink link = SshLogin.to(server, cancellation);
        links.add(link);
        try {
            return openOn(link, cancellation);
        } catch (IOException e) {
            drop(link);
            throw failures.noShell(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public UnreachableException explain(String stderr) {
        return failures.noShell(stderr);
    }

    @Override
    public void close() {
        links.forEach(this::drop);
    }

    private void drop(SshLink link) {
        links.remove(link);
        link.close();
    }

    /** The link's keep-alive bounds the wait. */
    private static Channel openOn(SshLink link, Cancellation cancellation) throws IOException {
        CompletableFuture<Channel> channel = Background.call(() -> SessionChannel.open(link));
        try {
            Background.finishes(channel, Background.FOREVER, cancellation);
        } catch (RuntimeException e) {
            var unused = channel.thenAccept(Channel::close);
            throw e;
        }
        return Background.result(channel);
    }
}
