package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.compute.VirtualMachineScaleSet;
import com.pulumi.core.Output;
import com.pulumi.deployment.Deployment;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import dev.fabricbench.infra.azure.check.AzureChecks;
import dev.fabricbench.infra.config.ClusterConfig;
import dev.fabricbench.infra.outputs.Cluster;
import dev.fabricbench.infra.outputs.Node;
import dev.fabricbench.infra.preflight.Messages;
import dev.fabricbench.infra.preflight.Preflight;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** An InfiniBand cluster in a resource group of its own, for any Pulumi Java program. */
public final class AzureCluster extends ComponentResource {
    private final AzureConfig config;
    private final Optional<BigDecimal> price;
    private final Group group;
    private final NodeImage image;
    private final Output<Cluster> cluster;

    /** With one listener for both notes and warnings. */
    public AzureCluster(String name, AzureConfig config, Consumer<String> log, ComponentResourceOptions options) {
        this(name, config, new Messages(log, log), options);
    }

    /** Asks Azure whether it would take the cluster, then declares it. */
    public AzureCluster(String name, AzureConfig config, Messages messages, ComponentResourceOptions options) {
        super("fabricbench:azure:Cluster", name, options);
        this.config = config;
        price = config.login().isEmpty()
                ? config.cluster().hourlyPrice()
                : new AzureChecks(config.request(), config.endpoints(), Preflight.PATIENCE, messages)
                        .run(Group.lookupOptions(this, config.providerVersion()));
        group = new Group(this, config);
        image = NodeImage.declare(group, config.image(), config.cluster().size(), messages.notes());
        cluster = config.login()
                .map(this::declareNodes)
                .orElseGet(() -> describe(Output.ofList(), Output.of(Optional.empty())));
        registerOutputs(Map.of("resourceGroup", group.name()));
    }

    public Output<Cluster> cluster() {
        return cluster;
    }

    public Output<String> resourceGroupName() {
        return group.name();
    }

    /** The image made of a VHD, which other stacks can boot. */
    public Optional<Output<String>> imageId() {
        return image.madeId();
    }

    private Output<Cluster> declareNodes(AzureConfig.Login login) {
        ClusterConfig common = config.cluster();
        Gateway gateway = Gateway.declare(group, config.options());
        Placement placement = Placement.declare(group, image);
        Optional<Deallocation> deadline = common.ttl().map(ttl -> Deallocation.declare(group, placement.deadline(ttl)));
        Ethernet network = Ethernet.declare(group, login.allowedFrom(), deadline);
        NodeProfile profile =
                new NodeProfile(common.sshUser(), login.publicKey(), image, network, gateway, config.options());
        VirtualMachineScaleSet scaleSet = ScaleSet.declare(group, common, profile, placement, deadline);
        deadline.ifPresent(any -> FailureGuard.standDown(group, scaleSet));
        return describe(
                new NodeLookup(group, gateway, common).nodesOf(scaleSet),
                deadline.map(set -> set.time().applyValue(Optional::of)).orElse(Output.of(Optional.empty())));
    }

    private Output<Cluster> describe(Output<List<Node>> nodes, Output<Optional<Instant>> expires) {
        return Output.tuple(nodes, expires, group.name(), group.subscription())
                .applyValue(deployed -> new Cluster(
                        "azure",
                        config.cluster().size(),
                        config.location(),
                        deployed.t2,
                        price,
                        variables(deployed.t3),
                        deployed.t1,
                        teardown(deployed.t3, deployed.t4)));
    }

    private Map<String, String> variables(String groupName) {
        Map<String, String> variables = new TreeMap<>(Map.of("resource_group", groupName, "scale_set", ScaleSet.NAME));
        config.options().zone().ifPresent(zone -> variables.put("zone", zone));
        return variables;
    }

    private static String teardown(String groupName, String subscription) {
        return """
                pulumi destroy --stack %s
                # Disks, images, addresses and the load balancer bill until then, also past a deadline.
                # Without Pulumi's state:
                az group delete --name %s --subscription %s --yes""".formatted(Deployment.getInstance().getStackName(), groupName, subscription);
    }
}
