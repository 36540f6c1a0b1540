package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.authorization.RoleAssignment;
import com.pulumi.azurenative.authorization.RoleAssignmentArgs;
import com.pulumi.azurenative.authorization.enums.PrincipalType;
import com.pulumi.azurenative.logic.Workflow;
import com.pulumi.azurenative.logic.WorkflowArgs;
import com.pulumi.azurenative.logic.enums.ManagedServiceIdentityType;
import com.pulumi.azurenative.logic.enums.WorkflowState;
import com.pulumi.azurenative.logic.inputs.ManagedServiceIdentityArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.Resource;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A workflow that Azure runs every few minutes, with the right to stop the group's nodes. */
final class LogicApp {
    private static final String MANAGEMENT = "https://management.azure.com";
    private static final String SCHEMA =
            "https://schema.management.azure.com/providers/Microsoft.Logic/schemas/2016-06-01/workflowdefinition.json#";
    private static final String VIRTUAL_MACHINE_CONTRIBUTOR = "9980e02c-c2be-4d73-94e8-173b1dc7cf3c";
    private static final int REPEAT_MINUTES = 15;

    private LogicApp() {}

    /** Returns its role, with which it is complete. */
    static Resource declare(Group group, String part, Output<Object> definition) {
        Workflow workflow = new Workflow(
                group.nameFor(part),
                WorkflowArgs.builder()
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        .state(WorkflowState.Enabled)
                        .identity(ManagedServiceIdentityArgs.builder()
                                .type(ManagedServiceIdentityType.SystemAssigned)
                                .build())
                        .definition(definition)
                        .build(),
                group.options().build());

        return new RoleAssignment(
                group.nameFor(part + "-role"),
                RoleAssignmentArgs.builder()
                        .scope(group.id())
                        .principalId(workflow.identity()
                                .applyValue(identity -> identity.orElseThrow().principalId()))
                        // With the type given, Azure does not wait for the new identity to replicate.
                        .principalType(PrincipalType.ServicePrincipal)
                        .roleDefinitionId(Output.format(
                                "/subscriptions/%s/providers/Microsoft.Authorization/roleDefinitions/%s",
                                group.subscription(), VIRTUAL_MACHINE_CONTRIBUTOR))
                        .build(),
                group.options().build());
    }

    /** Without a start time, the trigger first fires as soon as it is deployed. */
    static Object definition(String trigger, Optional<Instant> start, Map<String, Object> actions) {
        Map<String, Object> recurrence = new TreeMap<>(Map.of("frequency", "Minute", "interval", REPEAT_MINUTES));
        start.ifPresent(time -> recurrence.put("startTime", time.toString()));
        return Map.ofEntries(
                Map.entry("$schema", SCHEMA),
                Map.entry("contentVersion", "1.0.0.0"),
                Map.entry("triggers", Map.of(trigger, Map.of("type", "Recurrence", "recurrence", recurrence))),
                Map.entry("actions", actions));
    }

    /** The actions that deallocate a scale set. */
    static Map<String, Object> deallocate(String scaleSetId) {
        return Map.of("deallocate", request("POST", scaleSetId + "/deallocate?api-version=2023-03-01"));
    }

    /** An action that calls Azure Resource Manager. */
    static Map<String, Object> request(String method, String pathAndQuery) {
        Map<String, Object> identity = Map.of("type", "ManagedServiceIdentity", "audience", MANAGEMENT + "/");
        return Map.of(
                "type",
                "Http",
                "inputs",
                Map.of("method", method, "uri", MANAGEMENT + pathAndQuery, "authentication", identity));
    }
}
