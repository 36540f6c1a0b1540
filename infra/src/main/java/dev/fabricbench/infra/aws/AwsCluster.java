package dev.fabricbench.infra.aws;

import static dev.fabricbench.infra.config.ClusterConfig.STACK_TAG;
import static java.util.stream.Collectors.joining;

import com.pulumi.aws.ec2.LaunchTemplate;
import com.pulumi.aws.ec2.PlacementGroup;
import com.pulumi.aws.ec2.PlacementGroupArgs;
import com.pulumi.aws.ec2.enums.PlacementStrategy;
import com.pulumi.core.Output;
import com.pulumi.deployment.Deployment;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import dev.fabricbench.infra.config.CreationTag;
import dev.fabricbench.infra.outputs.Cluster;
import dev.fabricbench.infra.outputs.Node;
import dev.fabricbench.infra.preflight.Messages;
import dev.fabricbench.infra.preflight.Preflight;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** An EFA cluster in its provider's region, for any Pulumi Java program. */
public final class AwsCluster extends ComponentResource {
    private final AwsConfig config;
    private final Scope scope;
    private final Survey survey;
    private final Optional<BigDecimal> price;
    private final Output<Cluster> cluster;

    /** With a listener for warnings alone. */
    public AwsCluster(String name, AwsConfig config, Consumer<String> warnings, ComponentResourceOptions options) {
        this(name, config, new Messages(note -> {}, warnings), options);
    }

    /** Checks the configuration against the region and the account, then declares the cluster. */
    public AwsCluster(String name, AwsConfig config, Messages messages, ComponentResourceOptions options) {
        super("fabricbench:aws:Cluster", name, options);
        this.config = config;
        scope = new Scope(this, config.cluster().resourceTags());
        survey = Survey.take(config, new Lookups(scope.lookupOptions()), messages.warnings());
        price = new AwsChecks(config, survey, scope, Preflight.PATIENCE, messages).run();
        Optional<PlacementGroup> group =
                config.capacity().needsNewPlacementGroup() ? Optional.of(placementGroup()) : Optional.empty();

        Network network = Network.declare(scope, config.network(), survey);
        Template template = new Template(
                config,
                survey,
                network,
                Firewall.declare(scope, config.network(), network),
                Access.declare(scope, config.access(), survey.partition()),
                group.map(PlacementGroup::name)
                        .or(() -> config.capacity().placementGroup().map(Output::of)));
        LaunchTemplate declared = template.declare(scope);
        Optional<Deadline> deadline = config.cluster()
                .ttl()
                .map(ttl -> Deadline.declare(scope, survey.partition(), CreationTag.deadline(declared.tags(), ttl)));
        Optional<Resource> reservation = deadline.filter(
                        any -> config.capacity().reserve())
                .map(end -> Reservation.declare(scope, config, group.orElseThrow(), network.zone(), end));
        Nodes nodes = new Nodes(scope, template, declared, deadline, reservation);

        cluster = describe(
                nodes,
                network.zone(),
                deadline.map(set -> set.time().applyValue(Optional::of)).orElse(Output.of(Optional.empty())));
        registerOutputs(Map.of("zone", network.zone()));
    }

    public Output<Cluster> cluster() {
        return cluster;
    }

    private PlacementGroup placementGroup() {
        return new PlacementGroup(
                scope.nameFor(config.hardware()),
                PlacementGroupArgs.builder()
                        .strategy(PlacementStrategy.Cluster)
                        .tags(scope.tags())
                        .build(),
                scope.options().build());
    }

    private Output<Cluster> describe(Nodes nodes, Output<String> zone, Output<Optional<Instant>> expires) {
        return Output.tuple(nodes.described(), nodes.allocationIds(), zone, expires)
                .applyValue(deployed -> new Cluster(
                        "aws",
                        config.cluster().size(),
                        survey.region(),
                        deployed.t4,
                        price,
                        Map.of("zone", deployed.t3),
                        deployed.t1,
                        teardown(deployed.t1, deployed.t2)));
    }

    /** Names ids, not tags: two people's stacks in one account can have the same name. */
    private String teardown(List<Node> nodes, List<String> allocationIds) {
        String region = " --region " + survey.region();
        String instances =
                "--instance-ids " + nodes.stream().map(Node::instanceId).collect(joining(" "));
        List<String> lines = new ArrayList<>();
        lines.add("pulumi destroy --stack " + Deployment.getInstance().getStackName());
        lines.add("# Without Pulumi's state:");
        lines.add("aws ec2 terminate-instances " + instances + region);
        if (!allocationIds.isEmpty()) {
            lines.add("# Elastic IPs bill until they are released, also past a deadline.");
            lines.add("aws ec2 wait instance-terminated " + instances + region);
            allocationIds.forEach(id -> lines.add("aws ec2 release-address --allocation-id " + id + region));
        }
        if (config.capacity().reserve()) {
            lines.add(
                    "# The capacity reservation bills until the deadline, unless it is cancelled in the EC2 console.");
        }
        lines.add("# What is left costs nothing, and has the tag " + STACK_TAG + "="
                + scope.tags().get(STACK_TAG) + ".");
        return String.join("\n", lines);
    }
}
