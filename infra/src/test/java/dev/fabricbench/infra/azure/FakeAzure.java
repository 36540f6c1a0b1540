package dev.fabricbench.infra.azure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.infra.azure.vhd.Azurite;
import dev.fabricbench.infra.cloud.FakeCloud;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** An Azure whose instance ids have gaps, and whose ports follow no order. */
final class FakeAzure implements FakeCloud {
    static final String GROUP_NAME = "fabricbench-1a2b3c4d";
    static final String GROUP = "/subscriptions/sub-1/resourceGroups/" + GROUP_NAME;
    static final String SCALE_SET = GROUP + "/providers/Microsoft.Compute/virtualMachineScaleSets/nodes";
    static final String BALANCER = GROUP + "/providers/Microsoft.Network/loadBalancers/gateway";

    record Machine(int id, String hostname, int port) {}

    volatile List<Machine> machines = List.of(
            new Machine(3, "node000003", 50002),
            new Machine(10, "node00000A", 50000),
            new Machine(12, "node00000C", 50007));
    volatile String address = "192.0.2.10";
    volatile String blobEndpoint = "";

    /** Only for a stack whose keys point to a {@link MockResourceManager}. Without a token a stack asks nobody. */
    volatile boolean givesToken;

    private final AzureRules rules = new AzureRules();
    private volatile int capacity;
    private volatile boolean natPool;

    @Override
    public void deploy(String kind, String name, ObjectNode resource) {
        rules.check(kind, resource);
        resource.put("name", name).put("id", GROUP + "/providers/Fake/" + kind + "/" + name);
        switch (kind) {
            case "ResourceGroup" -> resource.put("name", GROUP_NAME).put("id", GROUP);
            case "PublicIPAddress" -> resource.put("ipAddress", address);
            case "Workflow" -> resource.withObject("identity").put("principalId", "deadline-identity");
            case "StorageAccount" -> resource.putObject("primaryEndpoints").put("blob", blobEndpoint);
            case "Image" -> resource.put("id", GROUP + "/providers/Microsoft.Compute/images/" + blobName(resource));
            case "LoadBalancer" -> {
                resource.put("id", BALANCER);
                natPool = resource.has("inboundNatPools");
            }
            case "VirtualMachineScaleSet" -> {
                resource.put("id", SCALE_SET);
                capacity = resource.at("/sku/capacity").asInt();
            }
            default -> {}
        }
    }

    @Override
    public Object invoke(String function, JsonNode arguments) {
        return switch (function) {
            case "getLoadBalancer" -> natPool ? balancerWithNatPool() : balancerWithNatRule();
            case "getVirtualMachineScaleSetVM" ->
                machine(arguments.get("instanceId").asInt());
            case "listStorageAccountKeys" -> Map.of("keys", List.of(Map.of("value", Azurite.KEY)));
            case "getClientConfig" -> Map.of("subscriptionId", "sub-1");
            case "getClientToken" -> Map.of("token", givesToken ? MockResourceManager.TOKEN : "");
            default -> throw new IllegalArgumentException(function);
        };
    }

    private Object balancerWithNatRule() {
        List<Object> members = eachMachine(machine -> Map.of(
                "networkInterfaceIPConfiguration", interfaceOf(machine),
                "inboundNatRulesPortMapping", List.of(Map.of("frontendPort", machine.port, "backendPort", 22))));
        return Map.of(
                "inboundNatRules", List.of(Map.of("name", "ssh", "frontendPort", 0, "frontendPortRangeStart", 50000)),
                "backendAddressPools", List.of(Map.of("loadBalancerBackendAddresses", members)));
    }

    private Object balancerWithNatPool() {
        List<Object> members = eachMachine(machine -> Map.of("networkInterfaceIPConfiguration", interfaceOf(machine)));
        return Map.of(
                "inboundNatRules",
                eachMachine(machine ->
                        Map.of("frontendPort", machine.port, "backendIPConfiguration", interfaceOf(machine))),
                "backendAddressPools",
                List.of(Map.of("loadBalancerBackendAddresses", members)));
    }

    private Object machine(int id) {
        Machine found =
                machines.stream().filter(machine -> machine.id == id).findAny().orElseThrow();
        return Map.of("vmId", "vm-" + id, "osProfile", Map.of("computerName", found.hostname));
    }

    private List<Object> eachMachine(Function<Machine, Object> describe) {
        return machines.stream().limit(capacity).map(describe).toList();
    }

    private static Object interfaceOf(Machine machine) {
        return Map.of(
                "id",
                SCALE_SET + "/virtualMachines/" + machine.id + "/networkInterfaces/ethernet/ipConfigurations/primary");
    }

    private static String blobName(JsonNode image) {
        return StringUtils.substringAfterLast(
                image.at("/storageProfile/osDisk/blobUri").asText(), '/');
    }
}
