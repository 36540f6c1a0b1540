package dev.fabricbench.infra.aws;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.pulumi.aws.Provider;
import com.pulumi.aws.ProviderArgs;
import com.pulumi.aws.ec2.Ec2Functions;
import com.pulumi.aws.ec2.inputs.GetSpotPriceFilter;
import com.pulumi.aws.ec2.inputs.GetSpotPricePlainArgs;
import com.pulumi.aws.pricing.PricingFunctions;
import com.pulumi.aws.pricing.inputs.GetProductFilter;
import com.pulumi.aws.pricing.inputs.GetProductPlainArgs;
import com.pulumi.deployment.InvokeOptions;
import dev.fabricbench.infra.preflight.LookupException;
import dev.fabricbench.infra.preflight.Price;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What AWS asks for a Linux node, in US dollars. */
record Ec2Prices(AwsConfig config, Survey survey, Scope scope, Account account) {
    /** The regions that serve the Price List Query API. Each knows the prices of all. */
    private static final List<String> SERVING = List.of("us-east-1", "eu-central-1", "ap-south-1");

    Price find() {
        String subject = "the price of " + survey.type().name();
        return switch (config.capacity().market()) {
            case ON_DEMAND -> Price.listed(amount(subject, onDemand(subject)), "AWS", false);
            case SPOT -> Price.listed(amount(subject, spot(subject)), "AWS", true);
            case CAPACITY_BLOCK -> throw LookupException.because(subject, "A Capacity Block is paid in advance.");
        };
    }

    private String spot(String subject) {
        String zone = survey.ownSubnet()
                .map(subnet -> subnet.availabilityZone())
                .or(config.network()::zone)
                .orElse(survey.zones().get(0));
        var query = GetSpotPricePlainArgs.builder()
                .instanceType(survey.type().name())
                .availabilityZone(zone)
                .filters(GetSpotPriceFilter.builder()
                        .name("product-description")
                        .values("Linux/UNIX")
                        .build())
                .build();
        return account.ask(
                subject, Ec2Functions.getSpotPricePlain(query, account.options()), found -> found.spotPrice());
    }

    /** The provider fails unless the filters leave exactly one product. */
    private String onDemand(String subject) {
        if (!survey.partition().equals("aws")) {
            throw LookupException.because(subject, "The price list is not open to this partition's accounts.");
        }
        Map<String, String> attributes = new TreeMap<>(Map.of(
                "instanceType", survey.type().name(),
                "regionCode", survey.region(),
                "operatingSystem", "Linux",
                "tenancy", "Shared",
                "preInstalledSw", "NA",
                "licenseModel", "No License required",
                "capacitystatus", "Used",
                "marketoption", "OnDemand"));
        var query = GetProductPlainArgs.builder()
                .serviceCode("AmazonEC2")
                .filters(attributes.entrySet().stream()
                        .map(entry -> GetProductFilter.builder()
                                .field(entry.getKey())
                                .value(entry.getValue())
                                .build())
                        .toList())
                .build();
        String product =
                account.ask(subject, PricingFunctions.getProductPlain(query, served()), found -> found.result());
        try {
            return new ObjectMapper()
                    .readTree(product)
                    .at("/terms/OnDemand")
                    .findPath("pricePerUnit")
                    .path("USD")
                    .asText();
        } catch (JsonProcessingException notJson) {
            throw LookupException.because(subject, "The answer is not JSON.");
        }
    }

    /** A second provider inherits no configuration. It validates nothing, so that only the look-up can fail. */
    private InvokeOptions served() {
        if (SERVING.contains(survey.region())) {
            return account.options();
        }
        ProviderArgs.Builder arguments = ProviderArgs.builder()
                .region(SERVING.get(0))
                .maxRetries(2)
                .skipCredentialsValidation(true)
                .skipRequestingAccountId(true);
        config.profile().ifPresent(arguments::profile);
        return new InvokeOptions(
                scope.parent(),
                new Provider(
                        scope.nameFor("prices"),
                        arguments.build(),
                        scope.options().build()),
                null);
    }

    private static BigDecimal amount(String subject, String text) {
        return Optional.of(text)
                .filter(number -> number.matches("\\d{1,9}(\\.\\d{1,20})?"))
                .map(BigDecimal::new)
                .filter(price -> price.signum() > 0)
                .orElseThrow(() -> LookupException.because(subject, "The answer has no hourly price."));
    }
}
