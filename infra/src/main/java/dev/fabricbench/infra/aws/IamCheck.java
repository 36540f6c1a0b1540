package dev.fabricbench.infra.aws;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.pulumi.aws.iam.outputs.GetPrincipalPolicySimulationResult;
import dev.fabricbench.infra.preflight.Preflight;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Has IAM simulate whether the deployer may make the deadline's role. */
final class IamCheck {
    private static final String WHAT = "the right to make the deadline's role";
    private static final List<String> ACTIONS = List.of("iam:CreateRole", "iam:PutRolePolicy", "iam:PassRole");

    private IamCheck() {}

    /** {@code roleName} is without the suffix that the provider adds. */
    static void run(String roleName, Account account, Preflight preflight) {
        // The simulator takes no root user, who may do everything.
        preflight
                .lookUp(WHAT, account::principal)
                .filter(arn -> !arn.endsWith(":root"))
                .ifPresent(principal -> {
                    String role = StringUtils.substringBeforeLast(principal, ":") + ":role/" + roleName;
                    preflight
                            .lookUp(WHAT, () -> account.simulate(principal, ACTIONS, role + "-0000000"))
                            .ifPresent(results -> judge(results, principal, role, preflight));
                });
    }

    private static void judge(
            List<GetPrincipalPolicySimulationResult> results, String principal, String role, Preflight preflight) {
        List<GetPrincipalPolicySimulationResult> denied = results.stream()
                .filter(result -> !Boolean.TRUE.equals(result.allowed()))
                .toList();
        // A policy with conditions may allow the real request, which has values that the simulation lacks.
        String surelyDenied = denied.stream()
                .filter(result -> requireNonNullElse(result.missingContextKeys(), List.of())
                        .isEmpty())
                .map(GetPrincipalPolicySimulationResult::actionName)
                .collect(joining(", "));
        if (!surelyDenied.isEmpty()) {
            preflight.refuse("%s lacks %s on %s-*, which the deadline needs. Have an administrator grant it in IAM."
                    .formatted(principal, surelyDenied, role));
        } else if (results.isEmpty() || !denied.isEmpty()) {
            preflight.unchecked(WHAT, "IAM's simulation gave no sure answer.");
        } else {
            preflight.passed("you may make the deadline's role.");
        }
    }
}
