package dev.fabricbench.remote.ssh;

import com.hierynomus.sshj.userauth.agent.AgentIdentity;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.Service;
import net.schmizz.sshj.transport.TransportException;
import net.schmizz.sshj.userauth.UserAuthException;
import net.schmizz.sshj.userauth.method.AuthKeyboardInteractive;
import net.schmizz.sshj.userauth.method.AuthMethod;
import net.schmizz.sshj.userauth.method.AuthPassword;
import net.schmizz.sshj.userauth.method.AuthPublickey;
import net.schmizz.sshj.userauth.method.PasswordResponseProvider;
import net.schmizz.sshj.userauth.password.PasswordUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Offers a server the user's credentials. Those that need no typing come first. */
final class Authentication {
    /** As long as sshd waits by default. */
    private static final Duration TIME_TO_TYPE = Duration.ofMinutes(2);

    private final SshServer server;
    private final SSHClient client;
    private final List<String> refused = new ArrayList<>();
    private final List<String> unusable = new ArrayList<>();

    Authentication(SshServer server, SSHClient client) {
        this.server = server;
        this.client = client;
    }

    void complete(Optional<String> password) throws TransportException {
        try (Agent agent = Agent.of(server)) {
            if (offerKeys(agent) || (password.isPresent() && offerPassword(password.get()))) {
                return;
            }
        } catch (TransportException e) {
            // sshd hangs up after MaxAuthTries refusals.
            if (refused.isEmpty()) {
                throw e;
            }
        }
        SshFailures failures = new SshFailures(server);
        if (!unusable.isEmpty() || refused.isEmpty()) {
            throw failures.of(
                    Step.AUTHENTICATION,
                    "cannot log in to " + server + " as " + server.user() + ": "
                            + (unusable.isEmpty() ? "there is no key to offer" : String.join("; ", unusable)),
                    "Name a private key with --private-key or ansible_ssh_private_key_file, or load it with ssh-add.");
        }
        throw failures.refused("it refused " + String.join(", ", refused) + ", and takes "
                + String.join(", ", client.getUserAuth().getAllowedMethods()));
    }

    private boolean offerKeys(Agent agent) throws TransportException {
        List<AgentIdentity> others = new ArrayList<>(agent.keys());
        List<KeyFile> locked = new ArrayList<>();
        for (Path file : server.keyFiles()) {
            if (!Files.exists(file)) {
                if (!server.given().all("identityfile").isEmpty()
                        && file.equals(server.keyFiles().get(0))) {
                    unusable.add(file + " does not exist");
                }
                continue;
            }
            KeyFile key = server.environment().key(file);
            Optional<AgentIdentity> held = others.stream()
                    .filter(identity -> key.hasPublicKey(identity.getKeyBlob()))
                    .findFirst();
            held.ifPresent(others::remove);
            if (held.isEmpty() && key.problem().isPresent()) {
                unusable.add(key.problem().get());
            } else if (held.isEmpty() && key.isEncrypted()) {
                locked.add(key);
            } else if (offer(key.toString(), held.map(agent::signingWith).orElseGet(() -> new AuthPublickey(key)))) {
                return true;
            }
        }
        if (server.options().enabled("identitiesonly").isEmpty()) {
            for (AgentIdentity identity : others) {
                if (offer("the agent's key " + identity.getComment(), agent.signingWith(identity))) {
                    return true;
                }
            }
        }
        for (KeyFile key : locked) {
            if (offer(key.toString(), new AuthPublickey(key), TIME_TO_TYPE)) {
                return true;
            }
        }
        return false;
    }

    private boolean offerPassword(String password) throws TransportException {
        if (offer("the password", new AuthPassword(PasswordUtils.createOneOff(password.toCharArray())))) {
            return true;
        }
        // A second try of a wrong password would only count towards locking the account.
        var allowed = client.getUserAuth().getAllowedMethods();
        var answers = new PasswordResponseProvider(PasswordUtils.createOneOff(password.toCharArray()));
        return allowed.contains("keyboard-interactive")
                && !allowed.contains("password")
                && offer("the password at its prompt", new AuthKeyboardInteractive(answers));
    }

    private boolean offer(String credential, AuthMethod method) throws TransportException {
        return offer(credential, method, server.connectTimeout());
    }

    private boolean offer(String credential, AuthMethod method, Duration limit) throws TransportException {
        method.setLoggerFactory(client.getTransport().getConfig().getLoggerFactory());
        try {
            if (client.getUserAuth()
                    .authenticate(server.user(), (Service) client.getConnection(), method, (int) limit.toMillis())) {
                return true;
            }
            refused.add(credential);
        } catch (UserAuthException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw new SshFailures(server).noAnswer("the login stalled for " + limit.toSeconds() + " s");
            }
            if (e.getCause() instanceof TransportException lost) {
                throw lost;
            }
            unusable.add(String.valueOf(ExceptionUtils.getRootCause(e).getMessage()));
        }
        return false;
    }
}
