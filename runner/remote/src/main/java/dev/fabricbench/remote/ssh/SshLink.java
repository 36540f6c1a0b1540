package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.connection.Background;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import net.schmizz.sshj.SSHClient;

/**
 * An authenticated connection. It asks a quiet server for a sign of life, and gives up one that
 * stays silent. sshj's own keep-alive would wait behind a blocked write for ever.
 */
final class SshLink {
    private static final ScheduledExecutorService CLOCK = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "keep-alive");
        thread.setDaemon(true);
        return thread;
    });

    private final SSHClient client;
    private final SshStreams wire;
    private final int aliveInterval;
    private final long longestSilence;
    private final Future<?> ticking;
    /** Counted and not read from a clock, so that a runner that was suspended blames no server. */
    private long silentSeconds;

    SshLink(SSHClient client, SshStreams wire, SshServer server) {
        this.client = client;
        this.wire = wire;
        this.aliveInterval = server.aliveInterval();
        this.longestSilence = aliveInterval * (server.aliveCount() + 1L);
        // Silence is the only failure: a command may take as long as it likes to read its input.
        client.getConnection().setTimeoutMs(Integer.MAX_VALUE);
        this.ticking = CLOCK.scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS);
    }

    SSHClient client() {
        return client;
    }

    boolean isUp() {
        return client.getTransport().isRunning();
    }

    void close() {
        ticking.cancel(false);
        wire.cut();
    }

    private void tick() {
        silentSeconds = wire.hasHeard() ? 0 : silentSeconds + 1;
        if (silentSeconds >= longestSilence || !isUp()) {
            close();
        } else if (silentSeconds > 0 && silentSeconds % aliveInterval == 0) {
            Background.attempt(
                    () -> client.getConnection().sendGlobalRequest("keepalive@openssh.com", true, new byte[0]));
        }
    }
}
