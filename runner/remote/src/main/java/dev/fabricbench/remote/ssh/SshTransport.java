package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.Transport;
import dev.fabricbench.remote.connection.UnreachableException;
import org.jspecify.annotations.Nullable;

/** Chooses between sshj and the system's ssh when the first shell is wanted. */
final class SshTransport implements Transport {
    /** Means the same to every login shell, csh and fish included. */
    static final String SHELL = "exec /bin/sh";

    private final SshEndpoint endpoint;
    private volatile @Nullable Transport chosen;

    SshTransport(SshEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public Channel open(Cancellation cancellation) {
        return choose(cancellation).open(cancellation);
    }

    @Override
    public UnreachableException explain(String stderr) {
        return choose(new Cancellation()).explain(stderr);
    }

    @Override
    public void close() {
        Transport transport = chosen;
        if (transport != null) {
            transport.close();
        }
    }

    private synchronized Transport choose(Cancellation cancellation) {
        if (chosen == null) {
            SshServer server = SshServer.resolve(endpoint, cancellation);
            chosen = SshjLimits.exceededBy(server)
                    .<Transport>map(reason -> new OpenSshTransport(server, reason))
                    .orElseGet(() -> new SshjTransport(server));
        }
        return chosen;
    }
}
