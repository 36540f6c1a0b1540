package dev.fabricbench.engine.module.node;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Checksums on the controller, in the form that sha1sum and its kin print. */
public final class Digests {
    private record Version(Path file, long size, Object statusChanged) {}

    private static final long LARGE = 1 << 20;

    /** A large file goes to many hosts at once, and is read once for all of them. */
    private static final Map<Version, String> SHA1_OF_FILES = new ConcurrentHashMap<>();

    private Digests() {}

    public static String sha1(byte[] bytes) {
        return of("SHA-1", bytes);
    }

    public static String of(String algorithm, byte[] bytes) {
        return HexFormat.of().formatHex(digest(algorithm).digest(bytes));
    }

    public static String sha1(Path file) {
        try {
            Version version = new Version(file, Files.size(file), Files.getAttribute(file, "unix:ctime"));
            return version.size() < LARGE ? read(file) : SHA1_OF_FILES.computeIfAbsent(version, unused -> read(file));
        } catch (IOException e) {
            throw ControllerFiles.unreadable(file, e);
        }
    }

    private static String read(Path file) {
        MessageDigest digest = digest("SHA-1");
        try (OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            Files.copy(file, sink);
        } catch (IOException e) {
            throw ControllerFiles.unreadable(file, e);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
