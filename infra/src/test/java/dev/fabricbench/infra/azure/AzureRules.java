package dev.fabricbench.infra.azure;

import com.fasterxml.jackson.databind.JsonNode;

/** What Azure refuses of resources that are each valid alone. */
final class AzureRules {
    private volatile boolean hasOutboundRule;
    private volatile boolean nodesHaveAddresses;
    private volatile boolean galleryAllowsNvme;

    void check(String kind, JsonNode resource) {
        switch (kind) {
            case "LoadBalancer" ->
                hasOutboundRule = !resource.path("outboundRules").isEmpty();
            case "GalleryImage" ->
                galleryAllowsNvme = resource.path("features").toString().contains("NVMe");
            case "VirtualMachineScaleSet" -> {
                nodesHaveAddresses = resource.findValue("publicIPAddressConfiguration") != null;
                checkDiskController(resource);
            }
            default -> {}
        }
        // Azure/aks-engine, issue 3521.
        if (hasOutboundRule && nodesHaveAddresses) {
            throw new IllegalStateException("NicWithPublicIpCannotReferencePoolWithOutboundRule");
        }
    }

    /** Only marketplace and gallery images can boot from NVMe: MicrosoftDocs/azure-compute-docs, enable-nvme-faqs.yml. */
    private void checkDiskController(JsonNode scaleSet) {
        String size = scaleSet.at("/sku/name").asText();
        String image = scaleSet.findPath("imageReference").path("id").asText();
        boolean unmarked = image.contains("/Microsoft.Compute/images/")
                || (image.contains("/GalleryImageVersion/") && !galleryAllowsNvme);
        if (size.matches("Standard_HB.*_v5") && unmarked) {
            throw new IllegalStateException("InvalidParameter: VM size " + size + " cannot boot with OS image or disk");
        }
    }
}
