package dev.fabricbench.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The errors here are made by hand, around the codes and phrases that the clouds use. */
class OperationResultTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OperationNotAllowed: results in exceeding approved standardHBv4Family Cores quota | Azure subscription's quota
            Code="SkuNotAvailable"                                                | az vm list-skus
            Code="ZonalAllocationFailed"                                          | Azure has no capacity
            Code="OverconstrainedAllocationRequest"                               | Azure has no capacity
            ResourcePurchaseValidationFailed: You have not accepted the legal terms | az vm image terms accept
            Code="VMMarketplaceInvalidInput"                                      | imagePlan
            ERROR: Please run 'az login' to setup account.                        | Azure credentials are missing
            AADSTS700024: Client assertion is not within its valid time range     | Azure credentials are missing
            RequestDisallowedByAzure: operations were not performed with MFA      | second factor
            getting az: could not find `az`: executable file not found in $PATH   | `az` is not on PATH
            could not determine az version: invalid character                     | AZURE_CORE_OUTPUT=json
            OIDC authentication was requested via useOidc/ARM_USE_OIDC            | ARM_OIDC_REQUEST_URL
            The VM size Standard_HB368rs_v5 cannot boot with OS image or disk.    | gallery image
            cannot create already existing resource '/subscriptions/s/nodes'      | az group delete
            The cloud would refuse this stack, so nothing was made or changed     | checks before spending
            warning: Not checked: the price. AccessDeniedException                | `pulumi up --stack nightly` failed.
            Code="AuthorizationFailed"                                            | Azure credentials lack the permission
            Authenticating using the Azure CLI is only supported as a User        | ARM_CLIENT_ID
            Code="MissingSubscriptionRegistration"                                | az provider register
            Code="RequestDisallowedByPolicy"                                      | an Azure policy
            The specified instance type is not eligible for Free Tier.            | paid plan
            api error PendingVerification                                         | still verifying
            api error AuthFailure.ServiceLinkedRoleCreationNotPermitted           | spot.amazonaws.com
            api error VcpuLimitExceeded                                           | vCPU quota
            api error AddressLimitExceeded                                        | quota of addresses
            api error InsufficientInstanceCapacity                                | AWS has no capacity
            api error OptInRequired                                               | has not accepted the terms
            No valid credential sources found                                     | AWS credentials are missing
            api error UnauthorizedOperation                                       | AWS credentials lack the permission
            PULUMI_ACCESS_TOKEN must be set for login                             | pulumi login --local
            [409] Conflict: Another update is currently in progress.              | only if you know that it has died
            Code="OperationNotAllowed" for another reason                         | `pulumi up --stack nightly` failed.
            """)
    void aSentenceStandsAboveTheOriginalText(String original, String advice) {
        List<String> lines = failure(original).explain("up").lines().toList();

        assertThat(lines).hasSize(2);
        assertThat(lines.get(0)).contains(advice);
        assertThat(lines.get(1)).isEqualTo("  " + original);
    }

    @Test
    void aLockFromAnotherMachineIsNeverTakenForOurs() {
        OperationResult refused = failure("""
                error: the stack is currently locked by 1 lock(s).
                  s3://state/a.json: created by ci@elsewhere.invalid (pid 99999999) at 2030-01-01T00:00:00Z""");

        assertThat(refused.refusal().orElseThrow().wasLeftBy(List.of(99_999_999L)))
                .isFalse();
        assertThat(refused.explain("up")).contains("process 99999999 of ci@elsewhere.invalid", "only if you know");
    }

    private static OperationResult failure(String text) {
        return new OperationResult(new StackName(Optional.of("nightly")), 1, false, text);
    }
}
