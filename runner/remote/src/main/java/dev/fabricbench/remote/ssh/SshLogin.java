package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.connection.channel.direct.DirectConnection;

/** The steps from a server's name to an authenticated link, each with its deadline and its own failures. */
final class SshLogin {
    private final SshServer server;
    private final SshFailures failures;
    private final Cancellation cancellation;

    private SshLogin(SshServer server, Cancellation cancellation) {
        this.server = server;
        this.failures = new SshFailures(server);
        this.cancellation = cancellation;
    }

    static SshLink to(SshServer server, Cancellation cancellation) {
        return new SshLogin(server, cancellation).run();
    }

    private SshLink run() {
        Optional<SshLink> bastion = server.bastion().map(hop -> to(hop, cancellation));
        Semaphore turns = server.environment().loginTurns(server.toString());
        turns.acquireUninterruptibly();
        try {
            return logIn(bastion.map(this::tunnel).orElseGet(this::dial));
        } catch (RuntimeException e) {
            bastion.ifPresent(SshLink::close);
            throw e;
        } finally {
            turns.release();
        }
    }

    private SshStreams dial() {
        IOException failure = new UnknownHostException();
        try {
            for (InetAddress address :
                    within(server.connectTimeout(), () -> InetAddress.getAllByName(server.hostName()))) {
                Socket socket = new Socket(Proxy.NO_PROXY);
                try (var abort = cancellation.onCancel(() -> Background.quietly(socket::close))) {
                    socket.setTcpNoDelay(true);
                    socket.connect(new InetSocketAddress(address, server.port()), (int)
                            server.connectTimeout().toMillis());
                    return new SshStreams(
                            new BufferedInputStream(socket.getInputStream()), socket.getOutputStream(), socket);
                } catch (IOException e) {
                    socket.close();
                    cancellation.throwIfCancelled();
                    failure = e;
                }
            }
        } catch (IOException e) {
            throw failures.unknownName();
        }
        throw failure instanceof SocketTimeoutException
                ? failures.timedOut()
                : failures.noAnswer(String.valueOf(failure.getMessage()));
    }

    private SshStreams tunnel(SshLink bastion) {
        try {
            DirectConnection tunnel = within(
                    server.connectTimeout(),
                    () -> bastion.client().newDirectConnection(server.hostName(), server.port()));
            return new SshStreams(tunnel.getInputStream(), new WindowedOutput(tunnel), bastion::close);
        } catch (IOException e) {
            throw failures.noAnswer(server.bastion().orElseThrow() + " says: " + e.getMessage());
        }
    }

    private SshLink logIn(SshStreams wire) {
        try {
            SSHClient client = new SSHClient(SshjConfig.create());
            HostKeyCheck hostKey = new HostKeyCheck(server);
            exchangeKeys(client, wire, hostKey);
            Optional<String> password = server.endpoint().password().filter(unused -> !hostKey.hasChanged());
            within(Background.FOREVER, () -> {
                new Authentication(server, client).complete(password);
                return client;
            });
            return new SshLink(client, wire, server);
        } catch (IOException e) {
            wire.cut();
            throw failures.hungUp(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            wire.cut();
            throw e;
        }
    }

    private void exchangeKeys(SSHClient client, SshStreams wire, HostKeyCheck hostKey) throws IOException {
        client.addHostKeyVerifier(hostKey);
        // The deadline below comes first; this one is left for later exchanges.
        client.getTransport()
                .setTimeoutMs((int) server.connectTimeout().multipliedBy(2).toMillis());
        try {
            within(server.connectTimeout(), () -> {
                client.connectVia(wire.input(), wire.output());
                return client;
            });
        } catch (IOException e) {
            if (String.valueOf(e.getMessage()).contains("Unable to reach a settlement")) {
                throw failures.of(
                        Step.CONNECT,
                        server + " offers only algorithms that the built-in client lacks",
                        "Set ansible_ssh_executable=ssh to use the system's ssh.");
            }
            if (hostKey.refusal().isPresent()) {
                throw hostKey.refusal().get();
            }
            throw e;
        }
    }

    private <T> T within(Duration limit, Callable<T> step) throws IOException {
        CompletableFuture<T> result = Background.call(step);
        if (!Background.finishes(result, limit, cancellation)) {
            throw failures.timedOut();
        }
        return Background.result(result);
    }
}
