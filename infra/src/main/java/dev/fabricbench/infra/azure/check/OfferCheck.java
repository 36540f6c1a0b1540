package dev.fabricbench.infra.azure.check;

import dev.fabricbench.infra.preflight.Preflight;
import java.util.Optional;

/** Whether the subscription may have the size, in the region and the zone, and bought in this way. */
final class OfferCheck {
    private OfferCheck() {}

    static void run(Request request, Optional<Size> listed, Preflight preflight) {
        String name = request.cluster().size();
        String elsewhere = " See where it is with: az vm list-skus --size " + name + " --all --output table";
        if (listed.isEmpty()) {
            preflight.refuse(name + " is not offered in " + request.location() + "." + elsewhere);
            return;
        }
        Size size = listed.get();
        Optional<String> closedZone =
                request.zone().filter(zone -> !size.zones().contains(zone));
        if (size.restriction().isPresent()) {
            preflight.refuse(
                    ("%s is not offered to this subscription in %s (%s). Ask for access in a support request of"
                                            + " the type 'Service and subscription limits (quotas)', or change the region.")
                                    .formatted(
                                            name,
                                            request.location(),
                                            size.restriction().get())
                            + elsewhere);
        } else if (closedZone.isPresent()) {
            preflight.refuse("%s is not offered in zone %s of %s. Remove zone%s."
                    .formatted(
                            name,
                            closedZone.get(),
                            request.location(),
                            size.zones().isEmpty() ? "" : ", or take " + String.join(" or ", size.zones())));
        } else {
            preflight.passed(name + " is offered in " + request.location()
                    + request.zone().map(zone -> ", zone " + zone).orElse("") + ".");
        }
        if (request.spot() && size.lacks("LowPriorityCapable")) {
            preflight.refuse("Azure does not sell " + name + " as Spot. Remove spot.");
        }
        if (size.lacks("RdmaEnabled")) {
            preflight.warn("size: Azure lists " + name + " without RDMA, so the nodes may have no InfiniBand.");
        }
    }
}
