package dev.fabricbench.cli.stack;

import static dev.fabricbench.cli.stack.KnownFailure.when;

import java.util.List;
import java.util.Optional;

/** The refusals of Azure and AWS that a user can do something about. The first that matches wins. */
final class CloudErrors {
    private static final List<KnownFailure> KNOWN = List.of(
            when(
                    "The cloud would refuse this stack",
                    "the checks before spending found that the cloud would refuse {stack}; what to ask for or change is below."),
            when(
                    "exceeding approved .{0,80} quota|exceeding quota limits|\\bQuotaExceeded\\b|PublicIPCountLimitReached",
                    "the Azure subscription's quota in this region is too small for these nodes; request the limit named below on the portal's Quotas page, or lower `nodes`."),
            when(
                    "\\bSkuNotAvailable\\b",
                    "Azure has no capacity of this size for this subscription here; find a region or zone that offers it with `az vm list-skus --size SIZE --all --output table`."),
            when(
                    "\\b(Zonal)?AllocationFailed\\b|\\bOverconstrained(Zonal)?AllocationRequest\\b",
                    "Azure has no capacity for this many nodes on one fabric now; try again later, lower `nodes`, or choose another `zone` or region."),
            when(
                    "not accepted the legal terms|Legal terms have not been accepted|MarketplacePurchaseEligibilityFailed",
                    "the Azure subscription has not accepted the image's terms; run `az vm image terms accept --urn IMAGE` with the stack's `image`."),
            when(
                    "VMMarketplaceInvalidInput|ResourcePurchaseValidationFailed",
                    "Azure wants the image's purchase plan exactly as its terms give it; see `az vm image show --urn IMAGE --query plan`, then set or remove `imagePlan`."),
            when(
                    "cannot boot with OS image or disk|cannot boot Hypervisor Generation",
                    "this size cannot boot this image; take a generation 2 image, and for a size that boots from NVMe a marketplace or gallery image that is marked for it, or the VHD itself."),
            when(
                    "cannot create already existing resource",
                    "Azure has a resource that Pulumi's state lacks, and it may be billing; remove the group named below with `az group delete --name GROUP`, then run `pulumi refresh{option}`."),
            when(
                    "\\bRequestDisallowedByAzure\\b.{0,400}(MFA|[Mm]ulti-?factor)|aka\\.ms/MFAforAzure",
                    "Azure lets a sign-in without multi-factor authentication read but not write; run `az logout` and `az login`, and complete the second factor."),
            when(
                    "\\bRequestDisallowedByAzure\\b",
                    "Azure itself forbids this request; if it asks for MFA below, run `az login` again with a second factor, and otherwise choose another region."),
            when(
                    "could not find `az`|Azure CLI was not found",
                    "Pulumi signs in through the Azure CLI, and `az` is not on PATH; install it from https://aka.ms/azcli and run `az login`."),
            when(
                    "could not (determine|parse) az version",
                    "Pulumi cannot read the Azure CLI's answer; see that `az version` works, and run `export AZURE_CORE_OUTPUT=json`."),
            when(
                    "OIDC authentication was requested",
                    "the job has no OIDC token for Azure; on GitHub give it `id-token: write`, and elsewhere set ARM_OIDC_TOKEN, and ARM_OIDC_REQUEST_TOKEN and ARM_OIDC_REQUEST_URL to any text."),
            when(
                    "Azure CLI is only supported as a User",
                    "Pulumi cannot borrow a service principal's sign-in from the Azure CLI; set ARM_CLIENT_ID, ARM_TENANT_ID and ARM_SUBSCRIPTION_ID, and ARM_USE_OIDC=true or ARM_CLIENT_SECRET."),
            when(
                    "\\bMissingSubscriptionRegistration\\b",
                    "the Azure subscription has never used the service named below; run `az provider register --wait --namespace NAME`."),
            when(
                    "\\bRequestDisallowedByPolicy\\b",
                    "an Azure policy of your organisation forbids this; set the `tags`, region or `size` that it asks for below, or get an exemption."),
            when(
                    "az login|AADSTS\\d+|\\b(Expired|Invalid)AuthenticationToken",
                    "the Azure credentials are missing or have expired; run `az login`, or sign the job in again."),
            when(
                    "\\b(Linked)?AuthorizationFailed\\b",
                    "the Azure credentials lack the permission named below; have it granted, or check the subscription with `az account show`."),
            when(
                    "\\b(Vcpu|Instance)LimitExceeded\\b|MaxSpotInstanceCountExceeded",
                    "the AWS account's vCPU quota in this region is too small for these nodes; request more for this instance family under Service Quotas, or lower `nodes`."),
            when(
                    "\\b(Address|Vpc|InternetGateway)LimitExceeded\\b",
                    "the AWS account's quota of addresses or VPCs in this region is used up; remove unused ones, or request more under Service Quotas."),
            when(
                    "Insufficient(Instance|Host|ReservedInstance)?Capacity|ReservationCapacityExceeded",
                    "AWS has no capacity of this instance type in this zone now; try again later, choose another `zone`, or reserve some and set `capacityReservationId`."),
            when(
                    "not eligible for Free Tier",
                    "the AWS account is on the Free plan, which has no instance type with EFA; upgrade it to a paid plan in the Billing console."),
            when(
                    "\\bPendingVerification\\b",
                    "AWS is still verifying this account for the region; run again once its email says so."),
            when(
                    "ServiceLinkedRoleCreationNotPermitted",
                    "the AWS account has never used Spot, and these credentials may not make its role; have `aws iam create-service-linked-role --aws-service-name spot.amazonaws.com` run once."),
            when(
                    "\\bOptInRequired\\b",
                    "the AWS account has not accepted the terms of this image or service; subscribe at the address below, or choose another `ami`."),
            when(
                    "(?i)no valid credential sources|Invalid credentials configured|unable to validate AWS credentials|refresh cached (SSO )?credentials|\\b(ExpiredToken|InvalidClientTokenId|AuthFailure|RequestExpired)",
                    "the AWS credentials are missing or have expired; run `aws sso login` or `aws configure`, or sign the job in again."),
            when(
                    "\\bUnauthorizedOperation\\b|\\bAccessDenied",
                    "the AWS credentials lack the permission named below; have it granted, or check the account with `aws sts get-caller-identity`."));

    private CloudErrors() {}

    static Optional<String> explain(String output, StackName stack) {
        // A look-up that was denied is only a warning, and not why the command failed.
        return KnownFailure.first(KNOWN, output.replaceAll("warning: Not checked: .*(\\n\\s*\\* .*)*", ""), stack);
    }
}
