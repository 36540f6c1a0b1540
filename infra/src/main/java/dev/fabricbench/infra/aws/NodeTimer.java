package dev.fabricbench.infra.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.infra.config.ClusterConfig;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.apache.commons.text.StringSubstitutor;

/**
 * Has each node end itself at the deadline, for when it has no schedule: one is made after its node, and removed before.
 *
 * <p>The node reads the time from a tag, because new user data would replace it and a new tag does not.
 *
 * <p>A node also ends itself if the stack never confirms that all nodes came up, as after a deployment that failed halfway.
 */
final class NodeTimer {
    static final String TAG = ClusterConfig.TAG_PREFIX + "expires";
    static final String CONFIRMED_TAG = ClusterConfig.TAG_PREFIX + "confirmed";

    /** How long a node waits to be confirmed. Nodes are launched in turn, so each adds a minute. */
    private static final Duration GRACE = Duration.ofMinutes(25);

    /** Up to this many nodes, the time in any user data is enough to launch them all. */
    private static final int MOST_NODES_WITHOUT_TAG = 20;

    private NodeTimer() {}

    /** The user data keeps the time of the stack's first size, so a larger cluster states its own in a tag. */
    static Map<String, String> graceTag(int nodes) {
        return nodes > MOST_NODES_WITHOUT_TAG ? Map.of(CONFIRMED_TAG + "-within", graceSeconds(nodes)) : Map.of();
    }

    /** In Base64, as a launch template takes it. */
    static String userData(int nodes) {
        Map<String, String> values = Map.of(
                "script",
                base64(resource("end-at-deadline.sh")),
                "tag",
                TAG,
                "confirmed",
                CONFIRMED_TAG,
                "grace",
                graceSeconds(nodes));
        return base64(StringSubstitutor.replace(resource("user-data.yaml"), values));
    }

    private static String graceSeconds(int nodes) {
        return String.valueOf(GRACE.plusMinutes(nodes).toSeconds());
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static String resource(String name) {
        try (InputStream content = requireNonNull(NodeTimer.class.getResourceAsStream(name))) {
            return new String(content.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
