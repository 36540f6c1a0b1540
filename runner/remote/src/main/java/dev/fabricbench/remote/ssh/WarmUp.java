package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.connection.Background;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import net.schmizz.sshj.SSHClient;

/** Loads sshj and the JDK's cryptography on a spare core, which is most of the time that a first login takes. */
public final class WarmUp {
    private WarmUp() {}

    /** Returns at once. It touches no host, and a failure is left for the login to meet. */
    public static void start() {
        CompletableFuture<?> unused = Background.call(WarmUp::load);
    }

    private static SSHClient load() throws GeneralSecurityException {
        KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        KeyPairGenerator.getInstance("X25519").generateKeyPair();
        Signature.getInstance("Ed25519").getProvider();
        KeyAgreement.getInstance("X25519").getProvider();
        Cipher.getInstance("AES/GCM/NoPadding").getProvider();
        // The first record to be hashed, which would be an endpoint, pays for all.
        int unused = new KnownHosts.Entry(Path.of(""), "", "", "").hashCode();
        return new SSHClient(SshjConfig.create());
    }
}
