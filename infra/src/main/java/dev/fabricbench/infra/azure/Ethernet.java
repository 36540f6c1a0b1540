package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.network.NetworkSecurityGroup;
import com.pulumi.azurenative.network.NetworkSecurityGroupArgs;
import com.pulumi.azurenative.network.VirtualNetwork;
import com.pulumi.azurenative.network.VirtualNetworkArgs;
import com.pulumi.azurenative.network.enums.SecurityRuleAccess;
import com.pulumi.azurenative.network.enums.SecurityRuleDirection;
import com.pulumi.azurenative.network.enums.SecurityRuleProtocol;
import com.pulumi.azurenative.network.inputs.AddressSpaceArgs;
import com.pulumi.azurenative.network.inputs.SecurityRuleArgs;
import com.pulumi.azurenative.network.inputs.SubnetArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.CustomResourceOptions;
import dev.fabricbench.infra.config.Cidr;
import java.util.Optional;

/** The nodes' Ethernet: open among them, and from outside only to SSH from one range. */
record Ethernet(Output<String> subnetId, Output<String> securityGroupId) {
    private static final String SUBNET = "nodes";

    static Ethernet declare(Group group, Cidr allowSshFrom, Optional<Deallocation> deadline) {
        // If Pulumi dies while it makes the scale set, a destroy does not know of the nodes, and would take their
        // deadline. Azure refuses to delete a network in use, so what the network depends on stays as long as they do.
        CustomResourceOptions.Builder keepsTheDeadline = group.options();
        deadline.map(Deallocation::armed).ifPresent(keepsTheDeadline::dependsOn);
        VirtualNetwork network = new VirtualNetwork(
                group.nameFor("network"),
                VirtualNetworkArgs.builder()
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        // Clear of 172.16.0.0/16, which Azure keeps for InfiniBand.
                        .addressSpace(AddressSpaceArgs.builder()
                                .addressPrefixes("10.0.0.0/16")
                                .build())
                        // Inline, since updating a network drops the subnets that it does not list.
                        .subnets(SubnetArgs.builder()
                                .name(SUBNET)
                                .addressPrefix("10.0.0.0/24")
                                .build())
                        .build(),
                keepsTheDeadline.build());

        NetworkSecurityGroup firewall = new NetworkSecurityGroup(
                group.nameFor("firewall"),
                NetworkSecurityGroupArgs.builder()
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        .securityRules(SecurityRuleArgs.builder()
                                .name("ssh")
                                .priority(1000)
                                .direction(SecurityRuleDirection.Inbound)
                                .access(SecurityRuleAccess.Allow)
                                .protocol(SecurityRuleProtocol.Tcp)
                                .sourceAddressPrefix(allowSshFrom.toString())
                                .sourcePortRange("*")
                                .destinationAddressPrefix("*")
                                .destinationPortRange("22")
                                .build())
                        .build(),
                group.options().build());

        return new Ethernet(network.id().applyValue(id -> id + "/subnets/" + SUBNET), firewall.id());
    }
}
