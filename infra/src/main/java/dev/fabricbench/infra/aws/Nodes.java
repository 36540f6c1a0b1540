package dev.fabricbench.infra.aws;

import com.pulumi.aws.ec2.Eip;
import com.pulumi.aws.ec2.EipArgs;
import com.pulumi.aws.ec2.EipAssociation;
import com.pulumi.aws.ec2.EipAssociationArgs;
import com.pulumi.aws.ec2.Instance;
import com.pulumi.aws.ec2.InstanceArgs;
import com.pulumi.aws.ec2.LaunchTemplate;
import com.pulumi.aws.ec2.Tag;
import com.pulumi.aws.ec2.TagArgs;
import com.pulumi.aws.ec2.inputs.InstanceLaunchTemplateArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.Resource;
import dev.fabricbench.infra.config.ClusterConfig;
import dev.fabricbench.infra.outputs.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The instances, and the Elastic IPs of a type that needs them.
 *
 * <p>Pulumi starts nothing more after a failure. If two nodes were launched together and a quota refused
 * one, the other would never get its schedule. So under a deadline they are launched one at a time.
 */
final class Nodes {
    /**
     * The provider reads the template's user data back as a hash, and would plan to change it for ever. It also reads
     * back the tag that {@link #confirm()} adds.
     */
    private static final List<String> NOT_OURS = List.of("userData", "tags." + NodeTimer.CONFIRMED_TAG);

    private final Scope scope;
    private final Template template;
    private final LaunchTemplate declared;
    private final Optional<Deadline> deadline;
    private final List<Eip> addresses = new ArrayList<>();
    private final List<EipAssociation> associations = new ArrayList<>();
    private final List<Instance> instances = new ArrayList<>();
    private final List<Output<Node>> nodes = new ArrayList<>();

    /** What the next step waits for. */
    private Output<List<Resource>> turn;

    Nodes(
            Scope scope,
            Template template,
            LaunchTemplate declared,
            Optional<Deadline> deadline,
            Optional<Resource> reservation) {
        this.scope = scope;
        this.template = template;
        this.declared = declared;
        this.deadline = deadline;
        int count = template.config().cluster().nodes();
        for (int index = 0; template.needsElasticIp() && index < count; index++) {
            addresses.add(elasticIp(part(index)));
        }
        turn = prerequisites(reservation);
        for (int index = 0; index < count; index++) {
            nodes.add(launch(index));
        }
        confirm();
    }

    Output<List<Node>> described() {
        return Output.all(nodes);
    }

    Output<List<String>> allocationIds() {
        return Output.all(addresses.stream().map(Eip::id).toList());
    }

    /** Whatever can be refused comes before the first billed node: a quota, a permission, an expired ttl. */
    private Output<List<Resource>> prerequisites(Optional<Resource> reservation) {
        List<Resource> resources = new ArrayList<>(addresses);
        reservation.ifPresent(resources::add);
        deadline.map(Deadline::prepared).ifPresent(resources::add);
        return deadline.map(set -> set.time().applyValue(ahead -> resources)).orElse(Output.of(resources));
    }

    private Output<Node> launch(int index) {
        Instance instance = new Instance(
                scope.nameFor(part(index)),
                arguments(part(index)),
                inTurn().ignoreChanges(NOT_OURS).build());
        instances.add(instance);
        deadline.ifPresent(set -> waitFor(set.enforceOn(part(index), instance.id())));
        if (!template.needsElasticIp()) {
            return describe(
                    instance, template.config().network().publicIp() ? instance.publicIp() : instance.privateIp());
        }
        EipAssociation association = new EipAssociation(
                scope.nameFor(part(index)),
                EipAssociationArgs.builder()
                        .allocationId(addresses.get(index).id())
                        .networkInterfaceId(instance.primaryNetworkInterfaceId())
                        .build(),
                inTurn().build());
        associations.add(association);
        if (deadline.isPresent()) {
            waitFor(association);
        }
        return describe(instance, addresses.get(index).publicIp());
    }

    /** Tells each node that all are there. One that is never told ends itself: see {@link NodeTimer}. */
    private void confirm() {
        instances.forEach(this::waitFor);
        associations.forEach(this::waitFor);
        for (int index = 0; index < instances.size(); index++) {
            new Tag(
                    scope.nameFor(part(index)),
                    TagArgs.builder()
                            .resourceId(instances.get(index).id())
                            .key(NodeTimer.CONFIRMED_TAG)
                            .value("true")
                            .build(),
                    inTurn().build());
        }
    }

    /** Waits without depending on the step: the nodes would then be terminated one at a time too. */
    private void waitFor(CustomResource step) {
        turn = Output.tuple(turn, step.urn()).applyValue(done -> done.t1);
    }

    /** Old and new nodes together would need twice the quota. */
    private CustomResourceOptions.Builder inTurn() {
        return scope.options().dependsOn(turn).deleteBeforeReplace(true);
    }

    private InstanceArgs arguments(String part) {
        InstanceArgs.Builder arguments = InstanceArgs.builder()
                .launchTemplate(InstanceLaunchTemplateArgs.builder()
                        .id(declared.id())
                        .version(declared.latestVersion().applyValue(String::valueOf))
                        .build())
                .tags(deadline.map(Deadline::time)
                        .map(time -> time.applyValue(known -> tagsFor(part, known.toString())))
                        .orElse(Output.of(tagsFor(part, "never"))))
                .volumeTags(scope.tagsFor(part));
        // The provider always sends a placement of its own beside the template's.
        template.placementGroup().ifPresent(arguments::placementGroup);
        return arguments.build();
    }

    private Map<String, String> tagsFor(String part, String expires) {
        Map<String, String> tags = new TreeMap<>(scope.tagsFor(part));
        tags.put(NodeTimer.TAG, expires);
        tags.putAll(NodeTimer.graceTag(template.config().cluster().nodes()));
        return tags;
    }

    private Eip elasticIp(String part) {
        return new Eip(
                scope.nameFor(part),
                EipArgs.builder().domain("vpc").tags(scope.tagsFor(part)).build(),
                scope.options().build());
    }

    /** A node's name is the one that the VPC's resolver gives its address. */
    private Output<Node> describe(Instance instance, Output<String> address) {
        ClusterConfig cluster = template.config().cluster();
        return Output.tuple(instance.id(), instance.privateIp(), address)
                .applyValue(launched -> new Node(
                        "ip-" + launched.t2.replace('.', '-'),
                        launched.t3,
                        22,
                        cluster.sshUser(),
                        cluster.sshPrivateKeyFile(),
                        launched.t1,
                        Map.of("private_ip", launched.t2)));
    }

    private static String part(int index) {
        return "node-" + index;
    }
}
