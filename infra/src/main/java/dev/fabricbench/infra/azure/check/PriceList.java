package dev.fabricbench.infra.azure.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.preflight.LookupException;
import dev.fabricbench.infra.preflight.Price;
import java.util.Comparator;

/** Azure's Retail Prices API, which needs no sign-in and answers in US dollars. */
record PriceList(RestApi api) {
    Price of(String size, String location, boolean spot) {
        String subject = "the price of " + size;
        String filter = RestApi.filter(("serviceName eq 'Virtual Machines' and priceType eq 'Consumption'"
                        + " and armRegionName eq '%s' and armSkuName eq '%s'")
                .formatted(location, size));
        // A price that is about to change has two rows. The higher keeps "at most" true.
        return api.list(subject, "/api/retail/prices?" + filter, "Items", "NextPageLink").stream()
                .filter(row -> isLinux(row) && row.path("skuName").asText().endsWith(" Spot") == spot)
                .map(row -> row.path("retailPrice").decimalValue())
                .filter(price -> price.signum() > 0)
                .max(Comparator.naturalOrder())
                .map(price -> Price.listed(price, "Azure", spot))
                .orElseThrow(() -> LookupException.because(subject, "The price list has no row for it."));
    }

    /** The same size also has rows for Windows, for Cloud Services and for Batch's low priority. */
    private static boolean isLinux(JsonNode row) {
        return !row.path("productName").asText().matches("(?i).*(Windows|Cloud ?Services).*")
                && !row.path("skuName").asText().endsWith("Low Priority");
    }
}
