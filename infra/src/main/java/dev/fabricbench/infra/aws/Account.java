package dev.fabricbench.infra.aws;

import static java.util.Objects.requireNonNullElse;

import com.pulumi.aws.AwsFunctions;
import com.pulumi.aws.ec2.Ec2Functions;
import com.pulumi.aws.ec2.inputs.GetEipsPlainArgs;
import com.pulumi.aws.ec2.inputs.GetInstancePlainArgs;
import com.pulumi.aws.ec2.inputs.GetInstanceTypePlainArgs;
import com.pulumi.aws.ec2.inputs.GetInstancesFilter;
import com.pulumi.aws.ec2.inputs.GetInstancesPlainArgs;
import com.pulumi.aws.ec2.inputs.GetVpcsPlainArgs;
import com.pulumi.aws.iam.IamFunctions;
import com.pulumi.aws.iam.inputs.GetPrincipalPolicySimulationPlainArgs;
import com.pulumi.aws.iam.inputs.GetSessionContextPlainArgs;
import com.pulumi.aws.iam.outputs.GetPrincipalPolicySimulationResult;
import com.pulumi.aws.inputs.GetCallerIdentityPlainArgs;
import com.pulumi.aws.servicequotas.ServicequotasFunctions;
import com.pulumi.aws.servicequotas.inputs.GetServiceQuotaPlainArgs;
import com.pulumi.deployment.InvokeOptions;
import dev.fabricbench.infra.preflight.LookupException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Read-only questions about what the account has and may do. The provider follows the pages of each answer. */
record Account(InvokeOptions options, Duration patience) {
    long quota(String service, String code) {
        var query = GetServiceQuotaPlainArgs.builder()
                .serviceCode(service)
                .quotaCode(code)
                .build();
        return ask(
                        "the quota " + code,
                        ServicequotasFunctions.getServiceQuotaPlain(query, options),
                        quota -> quota.value())
                .longValue();
    }

    /** The instances that hold vCPUs and pass all of DescribeInstances' filters. */
    Set<String> instances(Map<String, List<String>> filters) {
        var query = GetInstancesPlainArgs.builder()
                .instanceStateNames("pending", "running")
                .filters(filters.entrySet().stream()
                        .map(filter -> GetInstancesFilter.builder()
                                .name(filter.getKey())
                                .values(filter.getValue())
                                .build())
                        .toList())
                .build();
        List<String> ids = ask(
                "the running instances",
                Ec2Functions.getInstancesPlain(query, options),
                found -> requireNonNullElse(found.ids(), List.<String>of()));
        return new TreeSet<>(ids);
    }

    String typeOf(String instanceId) {
        var query = GetInstancePlainArgs.builder().instanceId(instanceId).build();
        return ask(instanceId, Ec2Functions.getInstancePlain(query, options), instance -> instance.instanceType());
    }

    int vcpusOf(String type) {
        var query = GetInstanceTypePlainArgs.builder().instanceType(type).build();
        return ask(
                "the type " + type, Ec2Functions.getInstanceTypePlain(query, options), facts -> facts.defaultVcpus());
    }

    int elasticIps(Map<String, String> tags) {
        var query = GetEipsPlainArgs.builder().tags(tags).build();
        return ask("the Elastic IPs", Ec2Functions.getEipsPlain(query, options), found -> count(found.allocationIds()));
    }

    int vpcs(Map<String, String> tags) {
        var query = GetVpcsPlainArgs.builder().tags(tags).build();
        return ask("the VPCs", Ec2Functions.getVpcsPlain(query, options), found -> count(found.ids()));
    }

    /** The ARN of the user or role behind the sign-in. A session's own ARN has no policies. */
    String principal() {
        String caller = ask(
                "who is signed in",
                AwsFunctions.getCallerIdentityPlain(GetCallerIdentityPlainArgs.Empty, options),
                identity -> identity.arn());
        if (!caller.contains(":assumed-role/")) {
            return caller;
        }
        var query = GetSessionContextPlainArgs.builder().arn(caller).build();
        return ask(
                "the role of " + caller, IamFunctions.getSessionContextPlain(query, options), role -> role.issuerArn());
    }

    List<GetPrincipalPolicySimulationResult> simulate(String principal, List<String> actions, String resource) {
        var query = GetPrincipalPolicySimulationPlainArgs.builder()
                .policySourceArn(principal)
                .actionNames(actions)
                .resourceArns(resource)
                .build();
        return ask(
                "the permissions of " + principal,
                IamFunctions.getPrincipalPolicySimulationPlain(query, options),
                simulation -> simulation.results());
    }

    /** One part of an answer. The SDK gives null for whatever the provider leaves out. */
    <T, R> R ask(String subject, CompletableFuture<T> answer, Function<T, R> part) {
        return Optional.ofNullable(LookupException.await(subject, answer, patience))
                .map(part)
                .orElseThrow(() -> LookupException.because(subject, "The answer is empty."));
    }

    private static int count(List<String> ids) {
        return requireNonNullElse(ids, List.of()).size();
    }
}
