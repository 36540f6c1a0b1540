package dev.fabricbench.infra.aws;

import com.pulumi.aws.ec2.CapacityReservation;
import com.pulumi.aws.ec2.CapacityReservationArgs;
import com.pulumi.aws.ec2.PlacementGroup;
import com.pulumi.core.Output;
import com.pulumi.resources.Resource;
import java.time.Instant;

/** Room for all nodes in the placement group, which AWS gives whole or not at all. It bills until the deadline. */
final class Reservation {
    private Reservation() {}

    static Resource declare(
            Scope scope, AwsConfig config, PlacementGroup group, Output<String> zone, Deadline deadline) {
        return new CapacityReservation(
                scope.nameFor(config.hardware()),
                CapacityReservationArgs.builder()
                        .instanceType(config.cluster().size())
                        .instancePlatform("Linux/UNIX")
                        .instanceCount(config.cluster().nodes())
                        .availabilityZone(zone)
                        .placementGroupArn(group.arn())
                        // Nodes in the group then use it without naming it, so the launch template stays as it is.
                        .instanceMatchCriteria("open")
                        .endDateType("limited")
                        .endDate(deadline.time().applyValue(Instant::toString))
                        .tags(scope.tags())
                        .build(),
                scope.options().dependsOn(deadline.prepared()).build());
    }
}
