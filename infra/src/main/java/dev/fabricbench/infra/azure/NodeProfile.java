package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.compute.enums.CachingTypes;
import com.pulumi.azurenative.compute.enums.DiskCreateOptionTypes;
import com.pulumi.azurenative.compute.enums.PublicIPAddressSkuName;
import com.pulumi.azurenative.compute.enums.StorageAccountTypes;
import com.pulumi.azurenative.compute.enums.VirtualMachineEvictionPolicyTypes;
import com.pulumi.azurenative.compute.enums.VirtualMachinePriorityTypes;
import com.pulumi.azurenative.compute.inputs.ApiEntityReferenceArgs;
import com.pulumi.azurenative.compute.inputs.BillingProfileArgs;
import com.pulumi.azurenative.compute.inputs.BootDiagnosticsArgs;
import com.pulumi.azurenative.compute.inputs.DiagnosticsProfileArgs;
import com.pulumi.azurenative.compute.inputs.LinuxConfigurationArgs;
import com.pulumi.azurenative.compute.inputs.PublicIPAddressSkuArgs;
import com.pulumi.azurenative.compute.inputs.SshConfigurationArgs;
import com.pulumi.azurenative.compute.inputs.SshPublicKeyArgs;
import com.pulumi.azurenative.compute.inputs.SubResourceArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetIPConfigurationArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetManagedDiskParametersArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetNetworkConfigurationArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetNetworkProfileArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetOSDiskArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetOSProfileArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetPublicIPAddressConfigurationArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetStorageProfileArgs;
import com.pulumi.azurenative.compute.inputs.VirtualMachineScaleSetVMProfileArgs;
import com.pulumi.core.Output;
import dev.fabricbench.infra.config.PublicKey;

/** What each node of the scale set is made of. */
record NodeProfile(
        String user, PublicKey publicKey, NodeImage image, Ethernet network, Gateway gateway, NodeOptions options) {

    VirtualMachineScaleSetVMProfileArgs arguments() {
        var profile = VirtualMachineScaleSetVMProfileArgs.builder()
                .osProfile(login())
                .storageProfile(disk())
                .networkProfile(ethernet())
                // Keeps the console log, the only way to see why a custom image does not boot.
                .diagnosticsProfile(DiagnosticsProfileArgs.builder()
                        .bootDiagnostics(
                                BootDiagnosticsArgs.builder().enabled(true).build())
                        .build());
        if (options.spot()) {
            // A price of -1 means up to the regular one. Azure's default eviction would keep disks and quota.
            profile.priority(VirtualMachinePriorityTypes.Spot)
                    .billingProfile(BillingProfileArgs.builder().maxPrice(-1.0).build())
                    .evictionPolicy(VirtualMachineEvictionPolicyTypes.Delete);
        }
        return profile.build();
    }

    private VirtualMachineScaleSetOSProfileArgs login() {
        SshPublicKeyArgs key = SshPublicKeyArgs.builder()
                .path("/home/" + user + "/.ssh/authorized_keys")
                .keyData(publicKey.line())
                .build();
        return VirtualMachineScaleSetOSProfileArgs.builder()
                .computerNamePrefix("node")
                .adminUsername(user)
                .linuxConfiguration(LinuxConfigurationArgs.builder()
                        .disablePasswordAuthentication(true)
                        .ssh(SshConfigurationArgs.builder().publicKeys(key).build())
                        .build())
                .build();
    }

    private VirtualMachineScaleSetStorageProfileArgs disk() {
        var disk = VirtualMachineScaleSetOSDiskArgs.builder()
                .createOption(DiskCreateOptionTypes.FromImage)
                .caching(CachingTypes.ReadWrite)
                .managedDisk(VirtualMachineScaleSetManagedDiskParametersArgs.builder()
                        .storageAccountType(StorageAccountTypes.Premium_LRS)
                        .build());
        options.diskSizeGb().ifPresent(disk::diskSizeGB);
        return VirtualMachineScaleSetStorageProfileArgs.builder()
                .imageReference(image.reference())
                .osDisk(disk.build())
                .build();
    }

    private VirtualMachineScaleSetNetworkProfileArgs ethernet() {
        return VirtualMachineScaleSetNetworkProfileArgs.builder()
                .networkInterfaceConfigurations(VirtualMachineScaleSetNetworkConfigurationArgs.builder()
                        .name("ethernet")
                        .primary(true)
                        .enableAcceleratedNetworking(options.acceleratedNetworking())
                        .networkSecurityGroup(reference(network.securityGroupId()))
                        .ipConfigurations(addresses())
                        .build())
                .build();
    }

    private VirtualMachineScaleSetIPConfigurationArgs addresses() {
        var addresses = VirtualMachineScaleSetIPConfigurationArgs.builder()
                .name("primary")
                .primary(true)
                .subnet(ApiEntityReferenceArgs.builder().id(network.subnetId()).build())
                .loadBalancerBackendAddressPools(reference(gateway.backendPoolId()));
        gateway.natPoolId().ifPresent(id -> addresses.loadBalancerInboundNatPools(reference(id)));
        if (options.publicIpPerNode()) {
            addresses.publicIPAddressConfiguration(VirtualMachineScaleSetPublicIPAddressConfigurationArgs.builder()
                    .name("public")
                    .sku(PublicIPAddressSkuArgs.builder()
                            .name(PublicIPAddressSkuName.Standard)
                            .build())
                    .build());
        }
        return addresses.build();
    }

    private static SubResourceArgs reference(Output<String> id) {
        return SubResourceArgs.builder().id(id).build();
    }
}
