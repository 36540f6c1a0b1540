package dev.fabricbench.remote.ssh;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows which settings are beyond sshj, so that none is silently ignored. */
final class SshjLimits {
    /** What an inventory may set: sshj honours it, or it makes no difference to a playbook. */
    private static final Set<String> UNDERSTOOD = Set.of("""
            -f batchmode checkhostip compression connecttimeout controlmaster controlpath controlpersist \
            forwardagent globalknownhostsfile gssapiauthentication hashknownhosts hostkeyalias hostname \
            identitiesonly identityagent identityfile loglevel port proxyjump serveralivecountmax \
            serveraliveinterval stricthostkeychecking tcpkeepalive updatehostkeys user userknownhostsfile\
            """.split(" "));

    /** What needs ssh wherever it is turned on. */
    private static final List<String> FOREIGN = List.of("""
            proxycommand certificatefile pkcs11provider knownhostscommand revokedhostkeys hostbasedauthentication \
            forwardagent gssapidelegatecredentials remoteforward setenv bindaddress bindinterface\
            """.split(" "));

    private static final List<String> WITH_TOKENS =
            List.of("hostname", "identityfile", "identityagent", "userknownhostsfile");

    private SshjLimits() {}

    /** Returns what makes this server need the system's ssh, if anything does. */
    static Optional<String> exceededBy(SshServer server) {
        return server.endpoint()
                .executable()
                .map(program -> "ansible_ssh_executable")
                .or(() -> option(server).map(name -> "the ssh option " + name))
                .or(() -> credential(server))
                .or(() -> server.bastion().flatMap(SshjLimits::exceededBy));
    }

    private static Optional<String> option(SshServer server) {
        SshOptions options = server.options();
        for (String name : server.given().names()) {
            if (!UNDERSTOOD.contains(name)) {
                return Optional.of(name);
            }
        }
        for (String name : options.names()) {
            boolean hasToken = WITH_TOKENS.contains(name)
                    && options.all(name).stream().anyMatch(value -> value.contains("%") || value.contains("${"));
            if (hasToken || (FOREIGN.contains(name) && options.enabled(name).isPresent())) {
                return Optional.of(name);
            }
        }
        // Sites with a second factor have their users log in once, and share that connection.
        return options.enabled("controlpath")
                .filter(socket -> Files.exists(Path.of(socket)))
                .map(socket -> "controlpath");
    }

    private static Optional<String> credential(SshServer server) {
        for (Path file : server.keyFiles()) {
            if (Files.exists(Path.of(file + "-cert.pub"))) {
                return Optional.of("the certificate of " + file);
            }
            if (Files.exists(file) && server.environment().key(file).isOnSecurityKey()) {
                return Optional.of("the security key " + file);
            }
        }
        try (Agent agent = Agent.of(server)) {
            if (agent.holdsCertificate()) {
                return Optional.of("a certificate in the agent");
            }
        }
        return KnownHosts.of(server).hasAuthority() ? Optional.of("a host certificate") : Optional.empty();
    }
}
