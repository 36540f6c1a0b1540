package dev.fabricbench.infra.aws;

import static java.util.Objects.requireNonNullElse;

import com.pulumi.aws.ec2.outputs.GetInstanceTypeGpus;
import com.pulumi.aws.ec2.outputs.GetInstanceTypeResult;
import java.util.ArrayList;
import java.util.List;

/**
 * What AWS says of an instance type.
 *
 * @param efaCount not the number of network cards, since some cards take no EFA
 * @param vcpus 0 if AWS does not say
 * @param hasSingleSlotCard whether a card after the first takes one interface only, and so has no device 1
 */
record InstanceType(
        String name,
        String architecture,
        int efaCount,
        int gpuCount,
        int vcpus,
        boolean lacksSpot,
        boolean hasSingleSlotCard) {
    /** One network interface of a node, with AWS's word for its type. */
    record Attachment(int card, int device, String type) {}

    /** The SDK gives null for whatever the provider leaves out. */
    static InstanceType of(String name, GetInstanceTypeResult facts) {
        List<String> markets = orNone(facts.supportedUsagesClasses());
        return new InstanceType(
                name,
                orNone(facts.supportedArchitectures()).contains("arm64") ? "arm64" : "x86_64",
                Boolean.TRUE.equals(facts.efaSupported())
                        ? Math.max(1, requireNonNullElse(facts.efaMaximumInterfaces(), 1))
                        : 0,
                orNone(facts.gpuses()).stream()
                        .mapToInt(GetInstanceTypeGpus::count)
                        .sum(),
                requireNonNullElse(facts.defaultVcpus(), 0),
                !markets.isEmpty() && !markets.contains("spot"),
                orNone(facts.networkCards()).stream()
                        .anyMatch(card -> requireNonNullElse(card.index(), 0) > 0
                                && requireNonNullElse(card.maximumInterfaces(), 0) == 1));
    }

    /**
     * One EFA on each card that takes one.
     *
     * <p>Only the primary interface has an address, so that TCP has a single route. The others are
     * device 1, since the provider takes any device 0 for the primary.
     */
    List<Attachment> attachments() {
        boolean primaryTakesEfa = !name.startsWith("p6-b300.");
        List<Attachment> attachments = new ArrayList<>();
        attachments.add(new Attachment(0, 0, primaryTakesEfa ? "efa" : "interface"));
        int others = primaryTakesEfa ? efaCount - 1 : efaCount;
        for (int card = 1; card <= others; card++) {
            attachments.add(new Attachment(card, 1, "efa-only"));
        }
        return attachments;
    }

    /** Whether {@link #attachments()} cannot work. Pairs of an UltraServer's cards share one adapter. */
    boolean needsOwnLayout() {
        return name.startsWith("p6e-") || (efaCount > 1 && hasSingleSlotCard);
    }

    private static <T> List<T> orNone(List<T> list) {
        return requireNonNullElse(list, List.of());
    }
}
