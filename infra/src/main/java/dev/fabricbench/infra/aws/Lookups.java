package dev.fabricbench.infra.aws;

import com.pulumi.aws.ec2.Ec2Functions;
import com.pulumi.aws.ec2.inputs.GetAmiFilter;
import com.pulumi.aws.ec2.inputs.GetAmiPlainArgs;
import com.pulumi.aws.ec2.inputs.GetInstanceTypeOfferingsFilter;
import com.pulumi.aws.ec2.inputs.GetInstanceTypeOfferingsPlainArgs;
import com.pulumi.aws.ec2.inputs.GetInstanceTypePlainArgs;
import com.pulumi.aws.ec2.inputs.GetSubnetPlainArgs;
import com.pulumi.aws.ec2.outputs.GetAmiResult;
import com.pulumi.aws.ec2.outputs.GetInstanceTypeResult;
import com.pulumi.aws.ec2.outputs.GetSubnetResult;
import com.pulumi.aws.ssm.SsmFunctions;
import com.pulumi.aws.ssm.inputs.GetParameterPlainArgs;
import com.pulumi.aws.vpc.VpcFunctions;
import com.pulumi.aws.vpc.inputs.GetSecurityGroupRulePlainArgs;
import com.pulumi.aws.vpc.inputs.GetSecurityGroupRulesFilter;
import com.pulumi.aws.vpc.inputs.GetSecurityGroupRulesPlainArgs;
import com.pulumi.aws.vpc.outputs.GetSecurityGroupRuleResult;
import com.pulumi.deployment.InvokeOptions;
import dev.fabricbench.infra.preflight.LookupException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Questions to AWS. Each waits for its answer, so that a bad one stops the stack before it declares anything. */
record Lookups(InvokeOptions options) {
    /** Regular zones come first: the name of a Local Zone is longer. */
    List<String> zonesOffering(String size) {
        var query = GetInstanceTypeOfferingsPlainArgs.builder()
                .locationType("availability-zone")
                .filters(GetInstanceTypeOfferingsFilter.builder()
                        .name("instance-type")
                        .values(size)
                        .build())
                .build();
        return await("the zones that offer " + size, Ec2Functions.getInstanceTypeOfferingsPlain(query, options))
                .locations()
                .stream()
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    GetInstanceTypeResult instanceType(String size) {
        var query = GetInstanceTypePlainArgs.builder().instanceType(size).build();
        return await("the type " + size, Ec2Functions.getInstanceTypePlain(query, options));
    }

    /** The newest Ubuntu 24.04, from Canonical's public parameter. */
    String ubuntuAmi(String architecture) {
        var query = GetParameterPlainArgs.builder()
                .name("/aws/service/canonical/ubuntu/server/24.04/stable/current/%s/hvm/ebs-gp3/ami-id"
                        .formatted(architecture.equals("arm64") ? "arm64" : "amd64"))
                .build();
        return await("Ubuntu's AMI", SsmFunctions.getParameterPlain(query, options))
                .value();
    }

    GetAmiResult ami(String id) {
        var query = GetAmiPlainArgs.builder()
                .includeDeprecated(true)
                .filters(GetAmiFilter.builder().name("image-id").values(id).build())
                .build();
        return await(id + " in this region", Ec2Functions.getAmiPlain(query, options));
    }

    GetSubnetResult subnet(String id) {
        var query = GetSubnetPlainArgs.builder().id(id).build();
        return await(id + " in this region", Ec2Functions.getSubnetPlain(query, options));
    }

    List<GetSecurityGroupRuleResult> rulesOf(String groupId) {
        var query = GetSecurityGroupRulesPlainArgs.builder()
                .filters(GetSecurityGroupRulesFilter.builder()
                        .name("group-id")
                        .values(groupId)
                        .build())
                .build();
        return await("the rules of " + groupId, VpcFunctions.getSecurityGroupRulesPlain(query, options)).ids().stream()
                .map(this::rule)
                .toList();
    }

    private GetSecurityGroupRuleResult rule(String id) {
        var query =
                GetSecurityGroupRulePlainArgs.builder().securityGroupRuleId(id).build();
        return await("the rule " + id, VpcFunctions.getSecurityGroupRulePlain(query, options));
    }

    /** The stack cannot do without these answers, so it waits out the provider's retries. */
    private static <T> T await(String subject, CompletableFuture<T> answer) {
        return LookupException.await(subject, answer, Duration.ofMinutes(10));
    }
}
