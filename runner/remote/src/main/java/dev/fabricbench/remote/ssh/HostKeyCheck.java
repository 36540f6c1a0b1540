package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.common.KeyType;
import net.schmizz.sshj.transport.verification.HostKeyVerifier;
import org.jspecify.annotations.Nullable;

/** Accepts a new host key once and pins it, and refuses one that has changed. */
final class HostKeyCheck implements HostKeyVerifier {
    private final SshServer server;
    private final SshFailures failures;
    private final KnownHosts known;
    private volatile @Nullable PublicKey accepted;
    private volatile @Nullable UnreachableException refusal;
    private volatile boolean changed;

    HostKeyCheck(SshServer server) {
        this.server = server;
        this.failures = new SshFailures(server);
        this.known = KnownHosts.of(server);
    }

    @Override
    public List<String> findExistingAlgorithms(String ignoredName, int ignoredPort) {
        return known.trusted().stream().map(KnownHosts.Entry::type).toList();
    }

    @Override
    public boolean verify(String ignoredName, int ignoredPort, PublicKey key) {
        // A long connection exchanges keys again.
        if (accepted != null) {
            return key.equals(accepted);
        }
        try {
            check(key);
            accepted = key;
            return true;
        } catch (UnreachableException e) {
            refusal = e;
            return false;
        }
    }

    Optional<UnreachableException> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Says whether a changed key was let through because checking is off. Such a server gets no password. */
    boolean hasChanged() {
        return changed;
    }

    private void check(PublicKey key) {
        byte[] blob = new Buffer.PlainBuffer().putPublicKey(key).getCompactData();
        String encoded = Base64.getEncoder().encodeToString(blob);
        if (known.revokes(encoded)) {
            throw failures.untrustedKey(fingerprint(blob) + " has been revoked");
        }
        if (known.trusted().stream().anyMatch(entry -> entry.key().equals(encoded))) {
            return;
        }
        changed = !known.trusted().isEmpty();
        if (changed && !server.hostKeyChecking().equals("no")) {
            throw failures.changedKey(known.source(), "the key " + fingerprint(blob));
        }
        if (server.hostKeyChecking().equals("yes")) {
            throw failures.untrustedKey(fingerprint(blob) + " is new, and StrictHostKeyChecking is on");
        }
        if (!changed) {
            pin(KeyType.fromKey(key).toString(), encoded);
        }
    }

    private void pin(String type, String encoded) {
        try {
            known.pin(type, encoded);
        } catch (IOException e) {
            throw failures.of(
                    Step.HOST_KEY,
                    "the new key of " + server + " cannot be kept in "
                            + server.userKnownHosts().get(0),
                    "Make that file writable, or name another with -o UserKnownHostsFile.");
        }
    }

    private static String fingerprint(byte[] blob) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(blob);
            return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
