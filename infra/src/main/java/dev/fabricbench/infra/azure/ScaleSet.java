package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.compute.VirtualMachineScaleSet;
import com.pulumi.azurenative.compute.VirtualMachineScaleSetArgs;
import com.pulumi.azurenative.compute.enums.OrchestrationMode;
import com.pulumi.azurenative.compute.enums.UpgradeMode;
import com.pulumi.azurenative.compute.inputs.PlanArgs;
import com.pulumi.azurenative.compute.inputs.SkuArgs;
import com.pulumi.azurenative.compute.inputs.SubResourceArgs;
import com.pulumi.azurenative.compute.inputs.UpgradePolicyArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.CustomResourceOptions;
import dev.fabricbench.infra.config.ClusterConfig;
import java.util.List;
import java.util.Optional;

/** The nodes, in one scale set that keeps them on one InfiniBand partition. */
final class ScaleSet {
    /** Fixed, so that the deadline can name the scale set before it exists. */
    static final String NAME = "nodes";

    /** Only what the program sets: a refresh copies Azure's changes into the state, and they must cost no node. */
    private static final List<String> WHAT_A_NODE_IS_MADE_OF = List.of(
            "sku.name",
            "zones",
            "plan",
            "virtualMachineProfile.osProfile.adminUsername",
            "virtualMachineProfile.osProfile.linuxConfiguration.ssh",
            "virtualMachineProfile.storageProfile",
            "virtualMachineProfile.networkProfile",
            "virtualMachineProfile.priority");

    /** What a subscription's policies and security products add. */
    private static final List<String> SET_BY_OTHERS =
            List.of("identity", "virtualMachineProfile.extensionProfile", "virtualMachineProfile.applicationProfile");

    private ScaleSet() {}

    static VirtualMachineScaleSet declare(
            Group group,
            ClusterConfig cluster,
            NodeProfile profile,
            Placement placement,
            Optional<Deallocation> deadline) {
        VirtualMachineScaleSetArgs.Builder arguments = VirtualMachineScaleSetArgs.builder()
                .vmScaleSetName(NAME)
                .resourceGroupName(group.name())
                .location(group.location())
                .tags(group.tags())
                .sku(SkuArgs.builder()
                        .name(cluster.size())
                        .tier("Standard")
                        .capacity((double) cluster.nodes())
                        .build())
                // Only a Uniform set in a single placement group shares one partition key.
                .orchestrationMode(OrchestrationMode.Uniform)
                .singlePlacementGroup(true)
                // Azure's defaults start spare nodes, and fail unless it can spread over five racks.
                .overprovision(false)
                .platformFaultDomainCount(1)
                .upgradePolicy(
                        UpgradePolicyArgs.builder().mode(UpgradeMode.Manual).build())
                .proximityPlacementGroup(
                        SubResourceArgs.builder().id(placement.resource().id()).build())
                .virtualMachineProfile(profile.arguments());
        profile.options().zone().ifPresent(arguments::zones);
        profile.options().imagePlan().map(ScaleSet::plan).ifPresent(arguments::plan);

        // An update would leave running nodes as they are, and the inventory would describe others.
        CustomResourceOptions.Builder options = group.options()
                .replaceOnChanges(WHAT_A_NODE_IS_MADE_OF)
                .ignoreChanges(SET_BY_OTHERS)
                .deleteBeforeReplace(true);
        deadline.map(Deallocation::armed).ifPresent(options::dependsOn);
        return new VirtualMachineScaleSet(group.nameFor(NAME), arguments.build(), options.build());
    }

    /** The scale set's id, known before it exists. */
    static Output<String> id(Group group) {
        return group.idOf("Microsoft.Compute/virtualMachineScaleSets/" + NAME);
    }

    private static PlanArgs plan(ImagePlan plan) {
        return PlanArgs.builder()
                .publisher(plan.publisher())
                .product(plan.product())
                .name(plan.name())
                .build();
    }
}
