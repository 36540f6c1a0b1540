package dev.fabricbench.remote.ssh;

import com.hierynomus.sshj.userauth.agent.AgentIdentity;
import com.hierynomus.sshj.userauth.agent.AgentProxy;
import com.hierynomus.sshj.userauth.agent.AuthAgent;
import com.hierynomus.sshj.userauth.agent.UnixSocketAgentConnection;
import com.hierynomus.sshj.userauth.certificate.Certificate;
import dev.fabricbench.remote.connection.Background;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import net.schmizz.sshj.userauth.method.AuthMethod;
import org.jspecify.annotations.Nullable;

/** The user's ssh-agent. One that is absent or gone holds no keys. */
record Agent(@Nullable AgentProxy proxy, List<AgentIdentity> keys) implements AutoCloseable {
    private static final Agent NONE = new Agent(null, List.of());

    static Agent of(SshServer server) {
        Optional<String> socket = server.agentSocket();
        if (socket.isEmpty()) {
            return NONE;
        }
        SshjConfig.useJdkCryptography();
        try {
            AgentProxy proxy = new AgentProxy(new UnixSocketAgentConnection(socket.get()));
            return new Agent(proxy, proxy.getIdentities());
        } catch (IOException staleSocket) {
            return NONE;
        }
    }

    boolean holdsCertificate() {
        return keys.stream().anyMatch(key -> key.getPublicKey() instanceof Certificate<?>);
    }

    AuthMethod signingWith(AgentIdentity key) {
        return new AuthAgent(Objects.requireNonNull(proxy), key);
    }

    @Override
    public void close() {
        if (proxy != null) {
            Background.quietly(proxy::close);
        }
    }
}
