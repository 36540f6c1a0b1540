package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.bench.launcher.HostCommand;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The token that one Ray's nodes and drivers share, and which Ray demands from 2.61 on.
 *
 * <p>Like a role's keys, it appears in no command line or log. It reaches a node on standard input.
 */
final class RayToken {
    private static final HelperScript SCRIPT = HelperScript.of(RayToken.class, "token.sh");

    private RayToken() {}

    /** Not if the task sets Ray's authentication itself. */
    static boolean isOurs(RemoteHost remote) {
        return !remote.environment().containsKey("RAY_AUTH_MODE");
    }

    /** The commands that leave a new token on every host. */
    static List<HostCommand> handOut(List<String> hosts) {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        Optional<String> token = Optional.of(HexFormat.of().formatHex(random));
        return hosts.stream()
                .map(host -> new HostCommand(host, Map.of(), SCRIPT.words("leave"), token))
                .toList();
    }

    /** The words before {@code ray start}. */
    static List<String> forStart() {
        return SCRIPT.words("take");
    }

    /** The words before a driver. */
    static List<String> forDriver() {
        return SCRIPT.words("borrow");
    }
}
