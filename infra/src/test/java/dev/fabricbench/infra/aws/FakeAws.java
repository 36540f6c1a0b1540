package dev.fabricbench.infra.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.infra.cloud.FakeCloud;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** An AWS whose first zone offers none of the types. */
final class FakeAws implements FakeCloud {
    private static final Map<String, Object> TYPES = Map.of(
            "g7e.12xlarge", type("x86_64", 1, 1, 2, "spot"),
            "g7e.8xlarge", type("x86_64", 1, 1, 1, "spot"),
            "p5.48xlarge", type("x86_64", 32, 32, 8, "spot"),
            "p6-b300.48xlarge", type("x86_64", 17, 16, 8, "spot"),
            "p6e-gb200.36xlarge", type("arm64", 17, 16, 4, "capacity-block"),
            "hpc7a.96xlarge", type("x86_64", 2, 2, 0, "on-demand"),
            "hpc7g.16xlarge", type("arm64", 1, 1, 0, "on-demand"),
            "hpc6id.32xlarge", type("x86_64", 2, 2, 0, "on-demand", 1),
            "t3.large", type("x86_64", 1, 0, 0, "spot"));

    volatile List<String> zones = List.of("us-east-2c", "us-east-2-mci-1a", "us-east-2b");
    volatile String ubuntuRelease = "2026";
    volatile IntFunction<String> publicAddress = node -> "192.0.2." + (10 + node);

    /** The rules of the group sg-1. Each id names a direction and a peer. */
    volatile List<String> rules = List.of("ingress sg-1", "egress sg-1");

    volatile String deniedFunction = "";
    volatile String emptyFunction = "";

    final FakeAccount account = new FakeAccount();

    private final Map<String, Integer> templateVersions = new ConcurrentHashMap<>();

    @Override
    public void deploy(String kind, String name, ObjectNode resource) {
        resource.put("id", kind + "/" + name).put("name", name).put("arn", "arn:aws:fake:::" + kind + "/" + name);
        switch (kind) {
            case "KeyPair" -> resource.put("keyName", name);
            case "LaunchTemplate" -> {
                Object type = TYPES.get(resource.get("instanceType").asText());
                AwsRules.checkTemplate(resource, new ObjectMapper().valueToTree(type));
                resource.put("latestVersion", templateVersions.merge(name, 1, Integer::sum));
            }
            case "Eip" -> resource.put("id", "eipalloc-" + node(name)).put("publicIp", "198.51.100." + node(name));
            case "Instance" ->
                resource.put("id", "i-" + node(name))
                        .put("primaryNetworkInterfaceId", "eni-" + node(name))
                        .put("privateIp", "10.0.0." + (40 + node(name)))
                        .put("publicIp", publicAddress.apply(node(name)));
            default -> {}
        }
    }

    @Override
    public Object invoke(String function, JsonNode arguments) {
        if (function.equals(deniedFunction)) {
            throw new IllegalStateException("UnauthorizedOperation");
        }
        if (function.equals(emptyFunction)) {
            return Map.of();
        }
        return switch (function) {
            case "getInstanceTypeOfferings" ->
                Map.of(
                        "locations",
                        TYPES.containsKey(arguments.at("/filters/0/values/0").asText()) ? zones : List.of());
            case "getInstanceType" -> TYPES.get(arguments.get("instanceType").asText());
            case "getParameter" ->
                Map.of("value", secret("ami-" + arguments.get("name").asText().split("/")[9] + ubuntuRelease));
            case "getAmi" -> Map.of("architecture", "x86_64", "rootDeviceName", "/dev/xvda");
            case "getSubnet" -> Map.of("vpcId", "vpc-1", "availabilityZone", "us-east-2c");
            case "getSecurityGroupRules" -> Map.of("ids", rules);
            case "getSecurityGroupRule" ->
                rule(arguments.get("securityGroupRuleId").asText().split(" "));
            default -> account.invoke(function, arguments);
        };
    }

    /** Pulumi's wire form of a secret, which the provider makes of every parameter's value. */
    private static Object secret(String value) {
        return Map.of("4dabf18193072939515e22adb298388d", "1b47061264138c4ac30d75fd1eb44270", "value", value);
    }

    private static Object rule(String[] id) {
        String peer = id[1].startsWith("sg-") ? "referencedSecurityGroupId" : "cidrIpv4";
        return Map.of("isEgress", id[0].equals("egress"), "ipProtocol", "-1", peer, id[1]);
    }

    private static int node(String name) {
        return Integer.parseInt(StringUtils.substringAfterLast(name, '-'));
    }

    private static Object type(String architecture, int cards, int efas, int gpus, String market) {
        return type(architecture, cards, efas, gpus, market, 2);
    }

    private static Object type(String architecture, int cards, int efas, int gpus, String market, int slots) {
        return Map.of(
                "defaultVcpus",
                gpus == 1 ? 32 : 48,
                "networkCards",
                IntStream.range(0, cards)
                        .mapToObj(card -> Map.of("index", card, "maximumInterfaces", slots))
                        .toList(),
                "supportedArchitectures",
                List.of(architecture),
                "maximumNetworkCards",
                cards,
                "efaSupported",
                efas > 0,
                "efaMaximumInterfaces",
                efas,
                "gpuses",
                gpus == 0 ? List.of() : List.of(Map.of("count", gpus)),
                "supportedUsagesClasses",
                List.of(market));
    }
}
