package dev.fabricbench.infra.aws;

import dev.fabricbench.infra.config.Parsers;
import dev.fabricbench.infra.config.Settings;
import java.util.Optional;

/**
 * How the nodes are bought.
 *
 * @param placementGroup the user's own, such as the one that a reservation was made in
 * @param reserve whether the stack reserves room for all nodes before it launches one
 */
public record Capacity(
        Market market, Optional<String> reservationId, Optional<String> placementGroup, boolean reserve) {
    public enum Market {
        ON_DEMAND,
        SPOT,
        CAPACITY_BLOCK
    }

    static Capacity read(Settings settings) {
        Optional<String> reservation = settings.optional("capacityReservationId", AwsConfig.id("cr"));
        Optional<String> block = settings.optional("capacityBlockId", AwsConfig.id("cr"));
        Optional<String> placementGroup = settings.optional("placementGroup", Parsers.text());
        boolean spot = settings.flag("spot");
        if (block.isPresent()) {
            settings.forbid("capacityReservationId", "remove it or capacityBlockId.");
            settings.forbid("placementGroup", "AWS places a Capacity Block itself. Remove placementGroup.");
        }
        Capacity capacity = new Capacity(
                block.isPresent() ? Market.CAPACITY_BLOCK : spot ? Market.SPOT : Market.ON_DEMAND,
                block.or(() -> reservation),
                placementGroup,
                settings.flag("reserveCapacity"));
        if (capacity.reserve && (spot || !capacity.needsNewPlacementGroup())) {
            settings.reject(
                    "reserveCapacity",
                    "it is for on-demand nodes in the stack's own placement group. Remove it, or spot,"
                            + " placementGroup and any other reservation.");
        }
        if (capacity.reservationId.isPresent()) {
            if (spot) {
                settings.reject("spot", "reserved capacity cannot be Spot. Remove spot.");
            }
            if (!settings.has("zone") && !settings.has("subnetId")) {
                settings.reject("zone", "not set. Reserved capacity lies in one zone: name it, or give a subnetId.");
            }
        }
        return capacity;
    }

    /** Reserved machines are already placed, so a new group could only keep the nodes off them. */
    boolean needsNewPlacementGroup() {
        return reservationId.isEmpty() && placementGroup.isEmpty();
    }
}
