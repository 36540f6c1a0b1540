package dev.fabricbench.infra.azure.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Azure Resource Manager's view of one subscription in one region. */
record Subscription(RestApi api, String id, String location) {
    static final String COMPUTE_VERSION = "api-version=2023-03-01";

    /** A path below the subscription's {@code providers}. */
    String path(String below) {
        return "/subscriptions/" + id + "/providers/" + below;
    }

    /** A path below one resource provider's part of the region. */
    String regional(String namespace, String below) {
        return path(namespace + "/locations/" + location + "/" + below);
    }

    List<JsonNode> list(String subject, String pathAndQuery) {
        return api.list(subject, pathAndQuery, "value", "nextLink");
    }
}
