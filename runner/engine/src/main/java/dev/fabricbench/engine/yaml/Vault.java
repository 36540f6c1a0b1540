package dev.fabricbench.engine.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Recognises what Ansible Vault has encrypted, so that cipher text is never taken for the content. */
public final class Vault {
    public static final String REFUSAL = "the file is encrypted with Ansible Vault, which is not supported."
            + " Decrypt a copy with `ansible-vault decrypt --output`, outside version control, and name that copy.";

    private static final String HEADER = "$ANSIBLE_VAULT;";

    private Vault() {}

    /** Tells whether text is a vault's, also after an editor has put a byte-order mark before it. */
    public static boolean isEncrypted(String text) {
        return text.startsWith(HEADER) || text.startsWith("\ufeff" + HEADER);
    }

    /** A file that cannot be read counts as not encrypted: whoever reads it reports that. */
    public static boolean isEncrypted(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream content = Files.newInputStream(file)) {
            return isEncrypted(new String(content.readNBytes(2 * HEADER.length()), UTF_8));
        } catch (IOException e) {
            return false;
        }
    }
}
