package dev.fabricbench.bench.fabric;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import java.util.List;

/** The kernel's limit on socket buffers, to which it silently clamps those of {@code tcp-tuned}. */
public final class SocketBuffers {
    private static final long LIMIT = 128 << 20;
    private static final Script RAISE = Script.resource(SocketBuffers.class, "socket-buffers.sh");

    private SocketBuffers() {}

    /**
     * Raises it until the next boot on the nodes that we may change, and returns the hosts as they are then. Plain
     * TCP is not affected: the limit holds only for sockets that ask for a size.
     */
    public static List<ProbedHost> raise(List<ProbedHost> hosts, Cancellation cancellation) {
        return Parallel.map(hosts, host -> {
            RemoteHost remote = host.remote();
            if (!remote.settings().mayReconfigure() || host.hardware().socketBufferLimit() >= LIMIT) {
                return host;
            }
            remote.run(RAISE.call(Long.toString(LIMIT)), cancellation);
            return new ProbedHost(
                    remote,
                    Hardware.probe(remote, cancellation),
                    host.address(),
                    host.control(),
                    host.sharesProcessors());
        });
    }
}
