package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.compute.VirtualMachineScaleSet;
import com.pulumi.azurenative.network.NetworkSecurityGroup;
import com.pulumi.azurenative.network.NetworkSecurityGroupArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.Resource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Deallocates a scale set whose first deployment failed, since some of its nodes may run all the same.
 *
 * <p>A scale set also counts as failed when it could not grow, or when an extension broke, and then it is in use. So the
 * stack leaves a marker once it has had all its nodes, and the guard acts only while Azure says that there is none.
 */
final class FailureGuard {
    /** The name of the marker: an empty security group, which is free and which the guard's role may read. */
    private static final String MARKER = "deployed";

    private FailureGuard() {}

    static Resource declare(Group group) {
        Output<Object> definition = Output.tuple(
                        ScaleSet.id(group), group.idOf("Microsoft.Network/networkSecurityGroups/" + MARKER))
                .applyValue(ids -> LogicApp.definition("watch", Optional.empty(), actions(ids.t1, ids.t2)));
        return LogicApp.declare(group, "guard", definition);
    }

    /** Leaves the marker, which Pulumi does only if the scale set was made without an error. */
    static void standDown(Group group, VirtualMachineScaleSet scaleSet) {
        new NetworkSecurityGroup(
                group.nameFor(MARKER),
                NetworkSecurityGroupArgs.builder()
                        .networkSecurityGroupName(MARKER)
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        .build(),
                group.options().dependsOn(scaleSet).build());
    }

    private static Map<String, Object> actions(String scaleSetId, String markerId) {
        Map<String, Object> readMarker = new TreeMap<>(LogicApp.request("GET", markerId + "?api-version=2023-02-01"));
        readMarker.put("runAfter", Map.of("nodes", List.of("Succeeded")));
        List<Object> conditions = List.of(
                Map.of("equals", List.of("@body('nodes')?['properties']?['provisioningState']", "Failed")),
                Map.of("equals", List.of("@outputs('marker')?['statusCode']", 404)));
        Map<String, Object> decide = Map.of(
                "type", "If",
                "runAfter", Map.of("marker", List.of("Succeeded", "Failed")),
                "expression", Map.of("and", conditions),
                "actions", LogicApp.deallocate(scaleSetId));
        return Map.of(
                "nodes", LogicApp.request("GET", scaleSetId + "?api-version=2023-03-01"),
                "marker", readMarker,
                "abandoned", decide);
    }
}
