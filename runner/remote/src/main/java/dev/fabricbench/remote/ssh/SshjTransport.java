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
    private final Server server;
    private final Failures failures;
    private final List<Link> links = new CopyOnWriteArrayList<>();

    SshjTransport(Server server) {
        this.server = server;
        this.failures = new Failures(server);
    }

    @Override
    public Channel open(Cancellation cancellation) {
        for (Link link : links) {
            try {
                if (link.isUp()) {
                    return openOn(link, cancellation);
                }
                drop(link);
            } catch (IOException fullOrLost) {
                // Another link may have room.
            }
        }
        Link link = Login.to(server, cancellation);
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

    private void drop(Link link) {
        links.remove(link);
        link.close();
    }

    /** The link's keep-alive bounds the wait. */
    private static Channel openOn(Link link, Cancellation cancellation) throws IOException {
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
