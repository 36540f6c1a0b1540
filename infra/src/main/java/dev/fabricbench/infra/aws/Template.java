package dev.fabricbench.infra.aws;

import com.pulumi.aws.ec2.LaunchTemplate;
import com.pulumi.aws.ec2.LaunchTemplateArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateBlockDeviceMappingArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateBlockDeviceMappingEbsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateCapacityReservationSpecificationArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateCapacityReservationSpecificationCapacityReservationTargetArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateIamInstanceProfileArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateInstanceMarketOptionsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateInstanceMarketOptionsSpotOptionsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateMetadataOptionsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateNetworkInterfaceArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplatePlacementArgs;
import com.pulumi.core.Output;
import dev.fabricbench.infra.config.CreationTag;
import java.util.Optional;

/** What each node is made of. Only a launch template can ask for an EFA at launch. */
record Template(
        AwsConfig config,
        Survey survey,
        Network network,
        Output<String> securityGroupId,
        Access access,
        Optional<Output<String>> placementGroup) {

    /**
     * Declares the template, whose tags keep the nodes' creation time.
     *
     * <p>It keeps its first AMI, user data and tags, because a new version replaces every node. Its name holds the
     * keys that call for a fresh start: changing one gives a new template, the newest AMI and a new time.
     */
    LaunchTemplate declare(Scope scope) {
        LaunchTemplateArgs.Builder arguments = LaunchTemplateArgs.builder()
                .instanceType(survey.type().name())
                .imageId(survey.image().id())
                .keyName(access.keyPair())
                .blockDeviceMappings(rootVolume())
                .networkInterfaces(survey.type().attachments().stream()
                        .map(this::networkInterface)
                        .toList())
                .metadataOptions(LaunchTemplateMetadataOptionsArgs.builder()
                        .httpEndpoint("enabled")
                        .httpTokens("required")
                        // The second hop is for containers.
                        .httpPutResponseHopLimit(2)
                        .instanceMetadataTags("enabled")
                        .build())
                .userData(NodeTimer.userData(config.cluster().nodes()))
                // A stopped node would go on billing for its volume.
                .instanceInitiatedShutdownBehavior("terminate")
                .tags(CreationTag.addedTo(scope.tags()));
        access.instanceProfile()
                .ifPresent(name -> arguments.iamInstanceProfile(LaunchTemplateIamInstanceProfileArgs.builder()
                        .name(name)
                        .build()));
        placementGroup.ifPresent(name -> arguments.placement(
                LaunchTemplatePlacementArgs.builder().groupName(name).build()));
        config.capacity()
                .reservationId()
                .map(Template::reservation)
                .ifPresent(arguments::capacityReservationSpecification);
        market().ifPresent(arguments::instanceMarketOptions);

        return new LaunchTemplate(
                scope.nameFor(config.hardware() + "-" + config.ami().orElse("ubuntu")),
                arguments.build(),
                scope.options().ignoreChanges("imageId", "userData", "tags").build());
    }

    /** AWS gives a public address at launch only to a node with a single interface. */
    boolean needsElasticIp() {
        return config.network().publicIp() && !hasOneInterface();
    }

    private boolean hasOneInterface() {
        return survey.type().attachments().size() == 1;
    }

    private LaunchTemplateNetworkInterfaceArgs networkInterface(InstanceType.Attachment attachment) {
        var arguments = LaunchTemplateNetworkInterfaceArgs.builder()
                .networkCardIndex(attachment.card())
                .deviceIndex(attachment.device())
                .interfaceType(attachment.type())
                .subnetId(network.subnetId())
                .securityGroups(Output.all(securityGroupId))
                .deleteOnTermination("true");
        if (hasOneInterface()) {
            arguments.associatePublicIpAddress(String.valueOf(config.network().publicIp()));
        }
        return arguments.build();
    }

    private LaunchTemplateBlockDeviceMappingArgs rootVolume() {
        return LaunchTemplateBlockDeviceMappingArgs.builder()
                .deviceName(survey.image().rootDevice())
                .ebs(LaunchTemplateBlockDeviceMappingEbsArgs.builder()
                        .volumeType("gp3")
                        .volumeSize(config.diskSizeGb())
                        .encrypted("true")
                        .deleteOnTermination("true")
                        .build())
                .build();
    }

    private Optional<LaunchTemplateInstanceMarketOptionsArgs> market() {
        var market = LaunchTemplateInstanceMarketOptionsArgs.builder();
        return switch (config.capacity().market()) {
            case ON_DEMAND -> Optional.empty();
            case CAPACITY_BLOCK ->
                Optional.of(market.marketType("capacity-block").build());
            // A persistent request would start a new node for each one that the deadline ends.
            case SPOT ->
                Optional.of(market.marketType("spot")
                        .spotOptions(LaunchTemplateInstanceMarketOptionsSpotOptionsArgs.builder()
                                .spotInstanceType("one-time")
                                .instanceInterruptionBehavior("terminate")
                                .build())
                        .build());
        };
    }

    private static LaunchTemplateCapacityReservationSpecificationArgs reservation(String id) {
        return LaunchTemplateCapacityReservationSpecificationArgs.builder()
                .capacityReservationTarget(
                        LaunchTemplateCapacityReservationSpecificationCapacityReservationTargetArgs.builder()
                                .capacityReservationId(id)
                                .build())
                .build();
    }
}
