package dev.fabricbench.infra.azure.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.config.ClusterConfig;
import java.util.Optional;
import java.util.stream.Stream;

/** The scale set that an earlier deployment of this stack made. Its nodes count as use, and need no new room. */
record OwnNodes(JsonNode scaleSet) {
    static Optional<OwnNodes> find(Subscription subscription, String stackTag) {
        String path = subscription.regional("Microsoft.Compute", "virtualMachineScaleSets");
        return subscription.list("the scale sets", path + "?" + Subscription.COMPUTE_VERSION).stream()
                .filter(set ->
                        set.path("tags").path(ClusterConfig.STACK_TAG).asText().equals(stackTag))
                .findFirst()
                .map(OwnNodes::new);
    }

    String size() {
        return scaleSet.at("/sku/name").asText();
    }

    int count() {
        return scaleSet.at("/sku/capacity").asInt();
    }

    boolean spot() {
        return profile().path("priority").asText().equalsIgnoreCase("Spot");
    }

    boolean havePublicAddresses() {
        return profile().findValue("publicIPAddressConfiguration") != null;
    }

    /** Whether the request needs no node that is not there. */
    boolean satisfy(Request request) {
        JsonNode image = profile().at("/storageProfile/imageReference");
        String urn = Stream.of("publisher", "offer", "sku", "version")
                .map(part -> image.path(part).asText())
                .collect(joining(":"));
        boolean sameImage = request.image().isEmpty()
                || Stream.concat(Stream.of(urn), image.valueStream().map(JsonNode::asText))
                        .anyMatch(request.image().get()::equalsIgnoreCase);
        return sameImage
                && size().equalsIgnoreCase(request.cluster().size())
                && count() >= request.cluster().nodes()
                && spot() == request.spot()
                && havePublicAddresses() == request.publicIpPerNode()
                && scaleSet.at("/zones/0").asText().equals(request.zone().orElse(""))
                && !scaleSet.at("/properties/provisioningState").asText().equals("Failed");
    }

    private JsonNode profile() {
        return scaleSet.at("/properties/virtualMachineProfile");
    }
}
