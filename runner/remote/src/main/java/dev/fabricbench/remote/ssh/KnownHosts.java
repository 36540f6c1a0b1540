package dev.fabricbench.remote.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hierynomus.sshj.transport.mac.Macs;
import com.hierynomus.sshj.transport.verification.KnownHostMatchers;
import dev.fabricbench.remote.connection.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.Stream;
import net.schmizz.sshj.transport.mac.MAC;

/**
 * What the known_hosts files say about one server. sshj's own reader is not used: it accepts a
 * revoked key that is also listed plainly, and takes a negated pattern for a match.
 */
record KnownHosts(SshServer server, List<Entry> entries) {
    /** The marker is empty, {@code @revoked} or {@code @cert-authority}. The key is in Base64. */
    record Entry(Path file, String marker, String type, String key) {}

    static KnownHosts of(SshServer server) {
        List<Entry> entries = new ArrayList<>();
        String name = server.hostKeyName();
        Stream.concat(server.userKnownHosts().stream(), server.globalKnownHosts().stream())
                .filter(Files::isRegularFile)
                .forEach(file -> read(server, file).lines().forEach(line -> collect(file, line, name, entries)));
        return new KnownHosts(server, entries);
    }

    /** ssh makes no folder but ~/.ssh, and would go on without keeping the key. */
    static void createFolder(SshServer server) {
        for (Path file : server.userKnownHosts().stream().limit(1).toList()) {
            Background.quietly(() -> Files.createDirectories(
                    file.toAbsolutePath().getParent(),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))));
        }
    }

    List<Entry> trusted() {
        return marked("");
    }

    boolean revokes(String key) {
        return marked("@revoked").stream().anyMatch(entry -> entry.key().equals(key));
    }

    boolean hasAuthority() {
        return !marked("@cert-authority").isEmpty();
    }

    /** Returns the file that lists the server. */
    Path source() {
        return trusted().stream().map(Entry::file).findFirst().orElse(Path.of("known_hosts"));
    }

    /** Appends the key in one write, so that other runs and programs may do the same. */
    void pin(String type, String key) throws IOException {
        createFolder(server);
        String name = server.hostKeyName();
        String line =
                (server.options().enabled("hashknownhosts").isPresent() ? hash(name) : name) + " " + type + " " + key;
        for (Path file : server.userKnownHosts().stream().limit(1).toList()) {
            String before = Files.isRegularFile(file) ? read(server, file) : "";
            String separator = before.isEmpty() || before.endsWith("\n") ? "" : "\n";
            Files.writeString(file, separator + line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    private List<Entry> marked(String marker) {
        return entries.stream().filter(entry -> entry.marker().equals(marker)).toList();
    }

    private static String read(SshServer server, Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        } catch (IOException e) {
            throw new SshFailures(server).untrustedKey(file + " cannot be read");
        }
    }

    private static void collect(Path file, String line, String name, List<Entry> entries) {
        StringTokenizer fields = new StringTokenizer(line);
        String marker = line.stripLeading().startsWith("@") ? fields.nextToken() : "";
        String patterns = fields.hasMoreTokens() ? fields.nextToken() : "#";
        if (!patterns.startsWith("#") && matches(patterns, name) && fields.countTokens() >= 2) {
            entries.add(new Entry(file, marker, fields.nextToken(), fields.nextToken()));
        }
    }

    private static boolean matches(String patterns, String name) {
        boolean matched = false;
        for (String pattern : patterns.split(",", -1)) {
            boolean negated = pattern.startsWith("!");
            if (matchesOne(pattern.substring(negated ? 1 : 0), name)) {
                if (negated) {
                    return false;
                }
                matched = true;
            }
        }
        return matched;
    }

    private static boolean matchesOne(String pattern, String name) {
        try {
            return pattern.equalsIgnoreCase(name)
                    || KnownHostMatchers.createMatcher(pattern).match(name);
        } catch (IOException | IllegalArgumentException damagedLine) {
            return false;
        }
    }

    private static String hash(String name) {
        byte[] salt = new byte[20];
        new SecureRandom().nextBytes(salt);
        MAC mac = Macs.HMACSHA1().create();
        mac.init(salt);
        Base64.Encoder base64 = Base64.getEncoder();
        return "|1|" + base64.encodeToString(salt) + "|" + base64.encodeToString(mac.doFinal(name.getBytes(UTF_8)));
    }
}
