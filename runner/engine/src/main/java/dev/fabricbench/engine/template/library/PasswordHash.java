package dev.fabricbench.engine.template.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.PythonRandom;
import dev.fabricbench.engine.template.python.Texts;
import org.apache.commons.codec.digest.Crypt;

/** The schemes of /etc/shadow, with the rounds and salts that Ansible gives them. */
public enum PasswordHash {
    MD5("1", 8, 0),
    SHA256("5", 16, 535_000),
    SHA512("6", 16, 656_000);

    private static final String SALT_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./";
    private static final int UNWRITTEN_ROUNDS = 5000;

    private final String id;
    private final int saltSize;
    private final int usualRounds;

    PasswordHash(String id, int saltSize, int usualRounds) {
        this.id = id;
        this.saltSize = saltSize;
        this.usualRounds = usualRounds;
    }

    public static PasswordHash named(String name) {
        return switch (name) {
            case "md5", "md5_crypt" -> MD5;
            case "sha256", "sha256_crypt" -> SHA256;
            case "sha512", "sha512_crypt" -> SHA512;
            default ->
                throw new TemplateException("the scheme '" + name + "' is not supported. Use sha512, sha256 or md5");
        };
    }

    /** Makes a salt, of the scheme's usual size if 0 is asked for. */
    public String newSalt(int size) {
        return new PythonRandom(null).text(size == 0 ? saltSize : size, SALT_CHARACTERS);
    }

    /** Hashes a password, with the scheme's usual rounds if 0 are asked for. */
    public String hash(String password, String salt, int wantedRounds) {
        if (salt.length() > saltSize || !Texts.stripStart(salt, SALT_CHARACTERS).isEmpty()) {
            throw new TemplateException("a salt has at most " + saltSize + " letters, digits, dots and slashes");
        }
        int rounds = wantedRounds == 0 ? usualRounds : wantedRounds;
        String setting = this == MD5 || rounds == UNWRITTEN_ROUNDS ? salt : "rounds=" + rounds + "$" + salt;
        return Crypt.crypt(password.getBytes(UTF_8), "$" + id + "$" + setting);
    }
}
