package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.network.LoadBalancer;
import com.pulumi.azurenative.network.LoadBalancerArgs;
import com.pulumi.azurenative.network.PublicIPAddress;
import com.pulumi.azurenative.network.PublicIPAddressArgs;
import com.pulumi.azurenative.network.enums.IPAllocationMethod;
import com.pulumi.azurenative.network.enums.LoadBalancerOutboundRuleProtocol;
import com.pulumi.azurenative.network.enums.LoadBalancerSkuName;
import com.pulumi.azurenative.network.enums.PublicIPAddressSkuName;
import com.pulumi.azurenative.network.enums.TransportProtocol;
import com.pulumi.azurenative.network.inputs.BackendAddressPoolArgs;
import com.pulumi.azurenative.network.inputs.FrontendIPConfigurationArgs;
import com.pulumi.azurenative.network.inputs.InboundNatPoolArgs;
import com.pulumi.azurenative.network.inputs.InboundNatRuleArgs;
import com.pulumi.azurenative.network.inputs.LoadBalancerSkuArgs;
import com.pulumi.azurenative.network.inputs.OutboundRuleArgs;
import com.pulumi.azurenative.network.inputs.PublicIPAddressSkuArgs;
import com.pulumi.azurenative.network.inputs.SubResourceArgs;
import com.pulumi.core.Output;
import java.util.Optional;

/** The load balancer: one public address with an SSH port for each node, and the nodes' way out. */
record Gateway(Output<String> address, Output<String> backendPoolId, Optional<Output<String>> natPoolId) {
    /** Fixed, since the load balancer's rules name its other parts by their full ids. */
    static final String NAME = "gateway";

    private static final String FRONTEND = "public";
    private static final String BACKEND = "nodes";
    private static final String SSH = "ssh";
    private static final int FIRST_PORT = 50000;
    private static final int LAST_PORT = 50119;
    private static final int IDLE_MINUTES = 30;

    /** A multiple of 8 that lets the largest cluster share the address's 64,000 ports. */
    private static final int OUTBOUND_PORTS_PER_NODE = 624;

    static Gateway declare(Group group, NodeOptions options) {
        boolean natPool = options.natPool();
        PublicIPAddress address = publicAddress(group);
        SubResourceArgs frontend = part(group, "frontendIPConfigurations/" + FRONTEND);
        SubResourceArgs backend = part(group, "backendAddressPools/" + BACKEND);

        LoadBalancerArgs.Builder arguments = LoadBalancerArgs.builder()
                .loadBalancerName(NAME)
                .resourceGroupName(group.name())
                .location(group.location())
                .tags(group.tags())
                .sku(LoadBalancerSkuArgs.builder()
                        .name(LoadBalancerSkuName.Standard)
                        .build())
                .frontendIPConfigurations(FrontendIPConfigurationArgs.builder()
                        .name(FRONTEND)
                        .publicIPAddress(com.pulumi.azurenative.network.inputs.PublicIPAddressArgs.builder()
                                .id(address.id())
                                .build())
                        .build())
                .backendAddressPools(
                        BackendAddressPoolArgs.builder().name(BACKEND).build());
        // Azure refuses an interface with its own address in a pool that has an outbound rule. It needs none.
        if (!options.publicIpPerNode()) {
            arguments.outboundRules(wayOut(frontend, backend));
        }
        if (natPool) {
            arguments.inboundNatPools(sshPool(frontend));
        } else {
            arguments.inboundNatRules(sshRule(frontend, backend));
        }
        Output<String> id = new LoadBalancer(
                        group.nameFor(NAME), arguments.build(), group.options().build())
                .id();

        return new Gateway(
                address.ipAddress().applyValue(Optional::orElseThrow),
                Output.format("%s/backendAddressPools/%s", id, BACKEND),
                natPool ? Optional.of(Output.format("%s/inboundNatPools/%s", id, SSH)) : Optional.empty());
    }

    private static PublicIPAddress publicAddress(Group group) {
        return new PublicIPAddress(
                group.nameFor("address"),
                PublicIPAddressArgs.builder()
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        .sku(PublicIPAddressSkuArgs.builder()
                                .name(PublicIPAddressSkuName.Standard)
                                .build())
                        .publicIPAllocationMethod(IPAllocationMethod.Static)
                        .build(),
                group.options().build());
    }

    /** Inbound NAT gives no way out, and the nodes need one to install packages. */
    private static OutboundRuleArgs wayOut(SubResourceArgs frontend, SubResourceArgs backend) {
        return OutboundRuleArgs.builder()
                .name("internet")
                .protocol(LoadBalancerOutboundRuleProtocol.All)
                .frontendIPConfigurations(frontend)
                .backendAddressPool(backend)
                .allocatedOutboundPorts(OUTBOUND_PORTS_PER_NODE)
                .enableTcpReset(true)
                .build();
    }

    private static InboundNatRuleArgs sshRule(SubResourceArgs frontend, SubResourceArgs backend) {
        return InboundNatRuleArgs.builder()
                .name(SSH)
                .protocol(TransportProtocol.Tcp)
                .frontendIPConfiguration(frontend)
                .frontendPortRangeStart(FIRST_PORT)
                .frontendPortRangeEnd(LAST_PORT)
                .backendAddressPool(backend)
                .backendPort(22)
                .idleTimeoutInMinutes(IDLE_MINUTES)
                .enableTcpReset(true)
                .build();
    }

    private static InboundNatPoolArgs sshPool(SubResourceArgs frontend) {
        return InboundNatPoolArgs.builder()
                .name(SSH)
                .protocol(TransportProtocol.Tcp)
                .frontendIPConfiguration(frontend)
                .frontendPortRangeStart(FIRST_PORT)
                .frontendPortRangeEnd(LAST_PORT)
                .backendPort(22)
                .idleTimeoutInMinutes(IDLE_MINUTES)
                .enableTcpReset(true)
                .build();
    }

    private static SubResourceArgs part(Group group, String path) {
        return SubResourceArgs.builder()
                .id(group.idOf("Microsoft.Network/loadBalancers/" + NAME + "/" + path))
                .build();
    }
}
