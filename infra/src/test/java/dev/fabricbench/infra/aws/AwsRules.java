package dev.fabricbench.infra.aws;

import com.fasterxml.jackson.databind.JsonNode;

/** What AWS refuses of resources that are each valid alone. */
final class AwsRules {
    private AwsRules() {}

    /** {@code type} is what the provider's data source says of the template's instance type. */
    static void checkTemplate(JsonNode template, JsonNode type) {
        JsonNode interfaces = template.path("networkInterfaces");
        for (JsonNode attached : interfaces) {
            // aws/aws-parallelcluster, issue 6089: a device's index must lie below its card's number of interfaces.
            JsonNode card = type.path("networkCards")
                    .path(attached.path("networkCardIndex").asInt());
            require(
                    attached.path("deviceIndex").asInt()
                            < card.path("maximumInterfaces").asInt(),
                    "InvalidParameterValue");
            // The EC2 API Reference, InstanceNetworkInterfaceSpecification: only for a launch with one interface.
            require(interfaces.size() == 1 || !attached.has("associatePublicIpAddress"), "InvalidParameterCombination");
        }
        // The EC2 User Guide, efa-acc-inst-types.html: an interface without an address cannot be the primary.
        require(!interfaces.at("/0/interfaceType").asText().equals("efa-only"), "InvalidParameterValue");
    }

    private static void require(boolean holds, String code) {
        if (!holds) {
            throw new IllegalStateException("api error " + code);
        }
    }
}
