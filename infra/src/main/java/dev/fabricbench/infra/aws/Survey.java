package dev.fabricbench.infra.aws;

import com.pulumi.aws.ec2.outputs.GetAmiResult;
import com.pulumi.aws.ec2.outputs.GetSubnetResult;
import com.pulumi.aws.vpc.outputs.GetSecurityGroupRuleResult;
import dev.fabricbench.infra.config.ConfigurationException;
import dev.fabricbench.infra.config.Settings;
import dev.fabricbench.infra.preflight.LookupException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the region offers for a configuration, once it is known that a cluster can be made of it.
 *
 * @param zones those that offer the type; never empty
 * @param ownSubnet the user's subnet, if they gave one
 */
record Survey(InstanceType type, List<String> zones, Image image, Optional<GetSubnetResult> ownSubnet) {
    private static final Pattern REGION = Pattern.compile("^\\D+\\d+");

    record Image(String id, String rootDevice) {}

    /** Asks AWS, and throws with every mistake that its answers show. */
    static Survey take(AwsConfig config, Lookups lookups, Consumer<String> warnings) {
        String size = config.cluster().size();
        List<String> zones = lookups.zonesOffering(size);
        if (zones.isEmpty()) {
            throw new ConfigurationException(
                    "size", "no zone of this region offers " + size + ". Check its spelling, or change aws:region.");
        }
        Settings findings = Settings.of(Map.of(), warnings);
        InstanceType type = InstanceType.of(size, lookups.instanceType(size));
        checkType(type, config, findings);
        Survey survey = new Survey(
                type,
                zones,
                findImage(type, config, lookups, findings),
                config.network().subnetId().map(lookups::subnet));
        config.network().zone().flatMap(survey::faultOf).ifPresent(fault -> findings.reject("zone", fault));
        survey.ownSubnet
                .flatMap(subnet -> survey.faultOf(subnet.availabilityZone()))
                .ifPresent(fault -> findings.reject("subnetId", fault));
        config.network().securityGroupId().ifPresent(id -> checkSecurityGroup(id, lookups, findings));
        findings.check();
        return survey;
    }

    /** Why the nodes cannot be in a zone. */
    Optional<String> faultOf(String zone) {
        return zones.contains(zone)
                ? Optional.empty()
                : Optional.of("%s does not offer %s. These zones do: %s."
                        .formatted(zone, type.name(), String.join(", ", zones)));
    }

    /** The region that answered, however the provider was told of it. */
    String region() {
        Matcher region = REGION.matcher(zones.get(0));
        return region.find() ? region.group() : zones.get(0);
    }

    /** The second field of every ARN. */
    String partition() {
        return region().startsWith("cn-") ? "aws-cn" : region().startsWith("us-gov-") ? "aws-us-gov" : "aws";
    }

    private static void checkType(InstanceType type, AwsConfig config, Settings findings) {
        if (type.efaCount() == 0) {
            findings.reject(
                    "size",
                    type.name() + " has no EFA. List the types that have with: aws ec2 describe-instance-types"
                            + " --filters Name=network-info.efa-supported,Values=true"
                            + " --query 'InstanceTypes[].InstanceType'");
        } else if (type.needsOwnLayout()) {
            findings.reject("size", type.name() + " needs a layout of interfaces that this stack cannot make.");
        } else if (type.gpuCount() == 1) {
            findings.warn(
                    "size",
                    type.name() + " has a single GPU and so no GPUDirect RDMA: GPU data would pass through the host."
                            + " For the GPU experiments take g7e.12xlarge or larger.");
        }
        if (type.lacksSpot() && config.capacity().market() == Capacity.Market.SPOT) {
            findings.reject("spot", "AWS does not sell " + type.name() + " as Spot. Remove spot.");
        }
    }

    private static Image findImage(InstanceType type, AwsConfig config, Lookups lookups, Settings findings) {
        if (config.ami().isEmpty()) {
            return new Image(lookups.ubuntuAmi(type.architecture()), "/dev/sda1");
        }
        String id = config.ami().get();
        GetAmiResult ami = lookups.ami(id);
        if (!type.architecture().equals(ami.architecture())) {
            findings.reject(
                    "ami",
                    "%s is for %s, but %s is %s.".formatted(id, ami.architecture(), type.name(), type.architecture()));
        }
        // Under another device name, the encrypted volume would be a second one beside a plain root.
        return new Image(id, ami.rootDeviceName());
    }

    /** Without both rules the nodes boot and ping each other, and every EFA transfer hangs. */
    private static void checkSecurityGroup(String id, Lookups lookups, Settings findings) {
        List<GetSecurityGroupRuleResult> rules;
        try {
            rules = lookups.rulesOf(id);
        } catch (LookupException failure) {
            findings.warn("securityGroupId", "EFA needs all traffic from and to the group. " + failure.getMessage());
            return;
        }
        for (String direction : List.of("ingress", "egress")) {
            boolean open = rules.stream()
                    .filter(rule -> rule.isEgress() == direction.equals("egress"))
                    .anyMatch(rule -> "-1".equals(rule.ipProtocol()) && id.equals(rule.referencedSecurityGroupId()));
            if (!open) {
                findings.reject(
                        "securityGroupId",
                        ("EFA needs an %1$s rule for all traffic that names the group itself. Add it with: aws ec2"
                                        + " authorize-security-group-%1$s --group-id %2$s --ip-permissions"
                                        + " 'IpProtocol=-1,UserIdGroupPairs=[{GroupId=%2$s}]'")
                                .formatted(direction, id));
            }
        }
    }
}
