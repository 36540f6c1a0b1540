package dev.fabricbench.infra.azure.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.preflight.Preflight;
import dev.fabricbench.infra.preflight.Quota;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Holds the vCPUs and public addresses against the region's limits.
 *
 * @param own empty if the stack has no nodes yet, or if {@code ownIsKnown} is false
 */
record QuotaCheck(
        Subscription subscription, Request request, Optional<OwnNodes> own, boolean ownIsKnown, Preflight preflight) {
    private static final String REGIONAL = "cores";
    private static final String SPOT = "lowPriorityCores";

    void vcpus(Size size, List<Size> sizes) {
        if (size.vcpus() == 0) {
            preflight.unchecked("the vCPU quota", "Azure does not say how many vCPUs " + size.name() + " has.");
            return;
        }
        Optional<Size> ownSize = own.flatMap(nodes -> Size.named(nodes.size(), sizes));
        long needed = (long) size.vcpus() * request.cluster().nodes();
        usages("the vCPU quota", "Microsoft.Compute", Subscription.COMPUTE_VERSION)
                .ifPresent(usages -> {
                    for (String quota : quotasOf(size, request.spot())) {
                        long ownUse = ownSize.filter(old ->
                                        quotasOf(old, own.orElseThrow().spot()).contains(quota))
                                .map(old ->
                                        (long) old.vcpus() * own.orElseThrow().count())
                                .orElse(0L);
                        check(usages, quota, ownUse, needed);
                    }
                });
    }

    /** The load balancer's address may be there without nodes, after a failure, so it is never held against a stack. */
    void addresses() {
        long ownUse = 1L
                + own.filter(OwnNodes::havePublicAddresses).map(OwnNodes::count).orElse(0);
        long needed = 1L + (request.publicIpPerNode() ? request.cluster().nodes() : 0);
        usages("the quota of public addresses", "Microsoft.Network", "api-version=2023-02-01")
                .ifPresent(usages -> check(usages, "PublicIPAddresses", ownUse, needed));
    }

    /** Spot nodes of all families share one quota, and count against no other. */
    private static List<String> quotasOf(Size size, boolean spot) {
        return spot ? List.of(SPOT) : List.of(size.family(), REGIONAL);
    }

    private Optional<List<JsonNode>> usages(String what, String namespace, String version) {
        return preflight.lookUp(
                what,
                () -> subscription.list(
                        "the usage of " + namespace, subscription.regional(namespace, "usages") + "?" + version));
    }

    private void check(List<JsonNode> usages, String quota, long ownUse, long needed) {
        Optional<JsonNode> found = usages.stream()
                .filter(usage -> usage.at("/name/value").asText().equalsIgnoreCase(quota) && usage.hasNonNull("limit"))
                .findFirst();
        if (found.isEmpty()) {
            preflight.unchecked(
                    "the quota " + quota,
                    "Azure does not list it. A subscription that has never used a service lists no quota for it.");
            return;
        }
        JsonNode usage = found.get();
        long used = usage.path("currentValue").asLong();
        String title = usage.at("/name/localizedValue").asText(quota);
        new Quota(
                        "%s (%s) in %s".formatted(title, quota, request.location()),
                        usage.get("limit").asLong(),
                        ownIsKnown || used == 0 ? OptionalLong.of(Math.max(0, used - ownUse)) : OptionalLong.empty(),
                        needed)
                .check(
                        preflight,
                        limit -> "Ask for " + limit + " on the Quotas page of the Azure portal:"
                                + " https://portal.azure.com/#view/Microsoft_Azure_Capacity/QuotaMenuBlade/~/myQuotas");
    }
}
