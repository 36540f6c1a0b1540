package dev.fabricbench.infra.aws;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/**
 * The quotas, use, permissions and prices of a {@link FakeAws}, with made-up figures.
 *
 * <p>Names and shapes are those of the provider's data sources, and the product is a Price List entry.
 */
final class FakeAccount {
    /** @param lifecycle as DescribeInstances gives it: empty for on-demand */
    record Running(String type, String lifecycle, String stack) {}

    final Map<String, Integer> quotas = new ConcurrentHashMap<>();
    final List<Running> instances = new CopyOnWriteArrayList<>();
    final List<JsonNode> simulations = new CopyOnWriteArrayList<>();

    volatile int foreignAddresses;
    volatile int foreignVpcs = 1;
    volatile String caller = "arn:aws:sts::111122223333:assumed-role/builder/me";
    volatile String deniedAction = "";
    volatile List<String> missingContextKeys = List.of();

    Object invoke(String function, JsonNode arguments) {
        return switch (function) {
            case "getServiceQuota" ->
                Map.of("value", quotas.getOrDefault(arguments.get("quotaCode").asText(), 4096));
            case "getInstances" -> Map.of("ids", matching(arguments.get("filters")));
            case "getInstance" ->
                Map.of(
                        "instanceType",
                        instances
                                .get(Integer.parseInt(
                                        arguments.get("instanceId").asText()))
                                .type());
            case "getEips" -> Map.of("allocationIds", foreign(arguments, foreignAddresses));
            case "getVpcs" -> Map.of("ids", foreign(arguments, foreignVpcs));
            case "getCallerIdentity" -> Map.of("arn", caller);
            case "getSessionContext" -> Map.of("issuerArn", "arn:aws:iam::111122223333:role/team/builder");
            case "getPrincipalPolicySimulation" -> simulate(arguments);
            case "getSpotPrice" -> Map.of("spotPrice", "2.500000");
            case "getProduct" -> Map.of("result", """
                    {"terms": {"Reserved": {"A.R": {"priceDimensions": {"A.R.1": {"pricePerUnit": {"USD": "1.0000000000"}}}}},
                     "OnDemand": {"A.B": {"priceDimensions": {"A.B.C": {"unit": "Hrs", "pricePerUnit": {"USD": "8.2500000000"}}}}}}}""");
            default -> throw new IllegalArgumentException(function);
        };
    }

    private static List<String> foreign(JsonNode arguments, int count) {
        return Collections.nCopies(arguments.path("tags").isEmpty() ? count : 0, "id");
    }

    /** All filters must pass, each by one of its values, in which * stands for any text. */
    private List<String> matching(JsonNode filters) {
        return IntStream.range(0, instances.size())
                .filter(index -> filters.valueStream().allMatch(filter -> passes(instances.get(index), filter)))
                .mapToObj(String::valueOf)
                .toList();
    }

    private static boolean passes(Running instance, JsonNode filter) {
        String actual = Map.of(
                        "instance-type", instance.type(),
                        "instance-lifecycle", instance.lifecycle(),
                        "tag:fabricbench-stack", instance.stack())
                .get(filter.get("name").asText());
        return filter.get("values")
                .valueStream()
                .anyMatch(value -> actual.matches(value.asText().replace("*", ".*")));
    }

    private Object simulate(JsonNode arguments) {
        simulations.add(arguments);
        return Map.of(
                "results",
                arguments
                        .get("actionNames")
                        .valueStream()
                        .map(action -> Map.of(
                                "actionName",
                                action.asText(),
                                "allowed",
                                !action.asText().equals(deniedAction),
                                "missingContextKeys",
                                missingContextKeys))
                        .toList());
    }
}
