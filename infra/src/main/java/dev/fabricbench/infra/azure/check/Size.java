package dev.fabricbench.infra.azure.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.preflight.LookupException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** A virtual machine size, as the operation Resource SKUs - List describes it to one subscription in one region. */
record Size(JsonNode sku) {
    static List<Size> all(Subscription subscription) {
        String subject = "the sizes of " + subscription.location();
        String query = "?api-version=2021-07-01&" + RestApi.filter("location eq '" + subscription.location() + "'");
        List<Size> sizes = subscription.list(subject, subscription.path("Microsoft.Compute/skus") + query).stream()
                .filter(sku -> sku.path("resourceType").asText().equals("virtualMachines"))
                .map(Size::new)
                .toList();
        if (sizes.isEmpty()) {
            throw LookupException.because(subject, "Azure lists none. Check the spelling of azure-native:location.");
        }
        return sizes;
    }

    static Optional<Size> named(String name, List<Size> sizes) {
        return sizes.stream().filter(size -> size.name().equalsIgnoreCase(name)).findFirst();
    }

    String name() {
        return sku.path("name").asText();
    }

    /** The name of its quota. */
    String family() {
        return sku.path("family").asText();
    }

    /** What counts against the quota: for a constrained size, the full size's. 0 if Azure does not say. */
    int vcpus() {
        return NumberUtils.toInt(String.join("", capability("vCPUs")));
    }

    /** A capability's values in lower case; none if Azure does not say. */
    List<String> capability(String name) {
        return valuesOf(name, sku.path("capabilities"));
    }

    boolean lacks(String capability) {
        return capability(capability).equals(List.of("false"));
    }

    /** Why the subscription may not use it anywhere in the region. */
    Optional<String> restriction() {
        return restrictions("Location")
                .map(found -> found.path("reasonCode").asText())
                .findFirst();
    }

    /** Those in which the subscription may use it. */
    List<String> zones() {
        List<String> closed = restrictions("Zone")
                .flatMap(found -> found.at("/restrictionInfo/zones").valueStream())
                .map(JsonNode::asText)
                .toList();
        return sku.path("locationInfo")
                .valueStream()
                .flatMap(place -> place.path("zones").valueStream())
                .map(JsonNode::asText)
                .filter(zone -> !closed.contains(zone))
                .sorted()
                .toList();
    }

    /** Reads one entry of a list of names and values, whose value is itself a list such as {@code SCSI, NVMe}. */
    static List<String> valuesOf(String name, JsonNode entries) {
        return entries.valueStream()
                .filter(entry -> entry.path("name").asText().equalsIgnoreCase(name))
                .flatMap(entry -> Stream.of(entry.path("value").asText().split(",")))
                .map(value -> value.strip().toLowerCase(Locale.ROOT))
                .toList();
    }

    private Stream<JsonNode> restrictions(String type) {
        return sku.path("restrictions")
                .valueStream()
                .filter(found -> found.path("type").asText().equals(type));
    }
}
