package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A host that is reached as {@code ssh ARGUMENTS ADDRESS} would reach it.
 *
 * @param host the name in the inventory
 * @param executable the ssh program to use; naming one rules out sshj
 */
public record SshEndpoint(
        String host,
        String address,
        List<String> arguments,
        Optional<String> password,
        Optional<String> executable,
        Duration bootWait,
        SshEnvironment environment)
        implements Endpoint {
    public SshEndpoint {
        arguments = List.copyOf(arguments);
    }

    @Override
    public Transport newTransport() {
        return new SshTransport(this);
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return host + " at " + address;
    }
}
