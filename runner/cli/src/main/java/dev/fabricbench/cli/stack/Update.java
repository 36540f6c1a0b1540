package dev.fabricbench.cli.stack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * One entry of {@code pulumi stack history}.
 *
 * @param kind such as {@code update}, {@code refresh} or {@code destroy}
 * @param result {@code succeeded}, {@code failed} or {@code in-progress}
 * @param sshPublicKey the key that the stack was configured with; empty if none
 */
public record Update(String kind, String result, String message, String sshPublicKey) {
    static Update of(JsonNode entry) {
        return new Update(
                entry.path("kind").asText(),
                entry.path("result").asText(),
                entry.path("message").asText(),
                entry.path("config")
                        .propertyStream()
                        .filter(setting -> withoutNamespace(setting.getKey()).equals("sshPublicKey"))
                        .map(setting -> setting.getValue().path("value").asText())
                        .findFirst()
                        .orElse(""));
    }

    static String withoutNamespace(String key) {
        return key.substring(key.lastIndexOf(':') + 1);
    }

    public boolean mayHaveCreatedResources() {
        return !kind.equals("refresh") && !kind.equals("destroy");
    }

    public boolean emptiedTheStack() {
        return kind.equals("destroy") && result.equals("succeeded");
    }

    /** The deployments since the stack was last empty, from a history that is ordered newest first. */
    public static List<Update> sinceEmpty(List<Update> history) {
        return history.stream()
                .takeWhile(update -> !update.emptiedTheStack())
                .filter(Update::mayHaveCreatedResources)
                .toList();
    }

    public boolean isFailedDeployment() {
        return kind.equals("update") && result.equals("failed");
    }

    public boolean isInProgress() {
        return result.equals("in-progress");
    }
}
