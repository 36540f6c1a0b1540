package dev.fabricbench.cli.stack;

import com.fasterxml.jackson.databind.JsonNode;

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

    public boolean isInProgress() {
        return result.equals("in-progress");
    }
}
