package dev.fabricbench.infra.azure.check;

import dev.fabricbench.infra.config.ClusterConfig;
import java.util.Optional;

/**
 * What a stack asks of Azure.
 *
 * @param image a URN or an image's id; empty if the stack makes the image itself
 * @param imagePlan as {@code publisher:offer:sku}
 */
public record Request(
        ClusterConfig cluster,
        String location,
        Optional<String> zone,
        Optional<String> image,
        Optional<String> imagePlan,
        boolean spot,
        boolean publicIpPerNode) {}
