package dev.fabricbench.remote.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.hierynomus.sshj.userauth.keyprovider.OpenSSHKeyV1KeyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.common.KeyType;
import net.schmizz.sshj.userauth.keyprovider.FileKeyProvider;
import net.schmizz.sshj.userauth.keyprovider.KeyProvider;
import net.schmizz.sshj.userauth.keyprovider.PKCS8KeyFile;
import net.schmizz.sshj.userauth.password.PasswordFinder;
import net.schmizz.sshj.userauth.password.PasswordUtils;
import org.jspecify.annotations.Nullable;

/** A private key in OpenSSH or PEM form. Its passphrase is asked for only once a server wants the key. */
final class KeyFile implements KeyProvider {
    private static final int LARGEST_FILE = 64 * 1024;
    private static final int PASSPHRASE_TRIES = 3;
    private static final String OPENSSH_MAGIC = "openssh-key-v1\0";

    private final Path file;
    private final SshEnvironment.Prompt prompt;
    private String text = "";
    private byte[] publicBlob = {};
    private boolean encrypted;
    private @Nullable String problem;
    private @Nullable String lockedBecause;
    private @Nullable KeyPair pair;

    KeyFile(Path file, SshEnvironment.Prompt prompt) {
        this.file = file;
        this.prompt = prompt;
        SshjConfig.useJdkCryptography();
        try {
            read();
        } catch (IOException | RuntimeException e) {
            problem = file
                    + (Files.isReadable(file) ? " is not a private key in OpenSSH or PEM form" : " cannot be read");
        }
    }

    /** Returns why the file is of no use, unless an agent holds its key. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    boolean isEncrypted() {
        return encrypted;
    }

    boolean isOnSecurityKey() {
        return new String(publicBlob, ISO_8859_1).startsWith("sk-", Integer.BYTES);
    }

    boolean hasPublicKey(byte[] blob) {
        return Arrays.equals(publicBlob, blob);
    }

    @Override
    public PublicKey getPublic() throws IOException {
        return encrypted && publicBlob.length > 0
                ? new Buffer.PlainBuffer(publicBlob).readPublicKey()
                : unlock().getPublic();
    }

    @Override
    public PrivateKey getPrivate() throws IOException {
        return unlock().getPrivate();
    }

    @Override
    public KeyType getType() throws IOException {
        return KeyType.fromKey(getPublic());
    }

    @Override
    public String toString() {
        return file.toString();
    }

    private void read() throws IOException {
        text = tidyText(file);
        Path companion = file.toString().endsWith(".pub") ? file : Path.of(file + ".pub");
        if (isOpenSsh()) {
            readOpenSshHeader();
        } else {
            encrypted = text.contains("ENCRYPTED");
            if (Files.isReadable(companion) && (encrypted || companion.equals(file))) {
                publicBlob = Base64.getDecoder().decode(tidyText(companion).split("\\s+", 3)[1]);
            }
        }
        if (!encrypted) {
            pair = decode(null);
            publicBlob = new Buffer.PlainBuffer().putPublicKey(pair.getPublic()).getCompactData();
        }
    }

    /** The cipher and the public key come first and in the clear: see OpenSSH's PROTOCOL.key. */
    private void readOpenSshHeader() throws IOException {
        String body = text.lines().filter(line -> !line.startsWith("-----")).collect(joining());
        Buffer.PlainBuffer header = new Buffer.PlainBuffer(Base64.getDecoder().decode(body));
        header.rpos(OPENSSH_MAGIC.length());
        encrypted = !header.readString().equals("none");
        header.readString();
        header.readBytes();
        header.readUInt32();
        publicBlob = header.readBytes();
    }

    private synchronized KeyPair unlock() throws IOException {
        for (int tries = 1; pair == null; tries++) {
            if (lockedBecause != null) {
                throw new IOException(lockedBecause);
            }
            Optional<char[]> passphrase = prompt.ask("Passphrase for " + file + ": ");
            if (passphrase.isEmpty()) {
                lockedBecause = file + " has a passphrase, and there is no terminal to ask for it";
                continue;
            }
            try {
                pair = decode(PasswordUtils.createOneOff(passphrase.get()));
            } catch (IOException | RuntimeException e) {
                lockedBecause = tries < PASSPHRASE_TRIES ? null : "the passphrase for " + file + " is wrong";
            }
        }
        return pair;
    }

    private KeyPair decode(@Nullable PasswordFinder passphrase) throws IOException {
        FileKeyProvider decoder = isOpenSsh() ? new OpenSSHKeyV1KeyFile() : new PKCS8KeyFile();
        decoder.init(text, null, passphrase);
        return new KeyPair(decoder.getPublic(), decoder.getPrivate());
    }

    private boolean isOpenSsh() {
        return text.contains(OpenSSHKeyV1KeyFile.OPENSSH_PRIVATE_KEY);
    }

    /** Keys are pasted from consoles and mail, and pick up marks and spaces on the way. */
    private static String tidyText(Path file) throws IOException {
        try (var bytes = Files.newInputStream(file)) {
            String text = new String(bytes.readNBytes(LARGEST_FILE), UTF_8).replace("\uFEFF", "");
            return text.strip().lines().map(String::strip).collect(joining("\n", "", "\n"));
        }
    }
}
