package dev.fabricbench.infra.cloud;

import static dev.fabricbench.infra.cloud.Declared.JSON;
import static dev.fabricbench.infra.cloud.Declared.toMap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.HOURS;
import static org.apache.commons.lang3.StringUtils.substringAfterLast;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.infra.config.Configs;
import dev.fabricbench.infra.testing.PulumiProject;
import dev.fabricbench.infra.testing.StandInProvider;
import dev.fabricbench.lab.Accounts;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** One of the example stacks under the real Pulumi engine, deployed to a {@link FakeCloud}. */
public final class CloudStack implements AutoCloseable {
    private final StandInProvider provider;
    private final PulumiProject project;
    private int operationsSeen;

    private CloudStack(StandInProvider provider, FakeCloud cloud, Path temporary) throws IOException {
        this.provider = provider.otherwise(
                declared -> {
                    ObjectNode resource = JSON.valueToTree(declared.inputs());
                    cloud.deploy(kind(declared.type()), declared.name(), resource);
                    return toMap(resource);
                },
                (token, arguments) -> toMap(cloud.invoke(kind(token), JSON.valueToTree(arguments))));
        project = PulumiProject.prebuilt(temporary).attach(provider);
    }

    private CloudStack init(String stack) {
        project.init(stack).configure("sshPublicKey=" + Configs.PUBLIC_KEY, "allowSshFrom=" + Configs.OFFICE);
        return this;
    }

    public static CloudStack azure(FakeCloud cloud, Path temporary) throws IOException {
        return azureWithoutAStack(cloud, temporary).init("azure");
    }

    public static CloudStack azureWithoutAStack(FakeCloud cloud, Path temporary) throws IOException {
        return new CloudStack(new StandInProvider("azure-native", "2.10.0"), cloud, temporary);
    }

    public static CloudStack aws(FakeCloud cloud, Path temporary) throws IOException {
        return new CloudStack(new StandInProvider("aws", "6.83.0"), cloud, temporary).init("aws");
    }

    public PulumiProject project() {
        return project;
    }

    public StandInProvider provider() {
        return provider;
    }

    /** Sets keys, deploys, and returns the {@link #changes()}. */
    public List<String> up(String... assignments) {
        if (assignments.length > 0) {
            project.configure(assignments);
        }
        project.up().assertSuccess();
        return changes();
    }

    /** What the cloud has done since it was last asked, in order, each as {@code CREATE Kind}. */
    public List<String> changes() {
        List<StandInProvider.Operation> all = provider.operations();
        List<StandInProvider.Operation> recent = all.subList(operationsSeen, all.size());
        operationsSeen = all.size();
        return recent.stream()
                .map(operation -> operation.action() + " " + kind(operation.type()))
                .toList();
    }

    /** Deploys a stack whose nodes are the lab's, and runs playbooks/imb.yaml on its outputs. Returns run.json. */
    public JsonNode measureOn(TestLab lab, Object... options) throws IOException {
        up("sshUser=" + Accounts.USER, "sshPrivateKeyFile=" + lab.privateKey());
        Exec runner = project.runner(Project.ROOT.resolve("playbooks/imb.yaml"), "--skip-tags", "cloud-setup")
                .arguments("-e", "mpi_home='" + PingPong.mpiHome() + "'")
                .arguments(options);
        return PingPong.measure(runner, project.folder().resolve("run"));
    }

    /** Destroys the stack, asserts that nothing is left, and returns the {@link #changes()}. */
    public List<String> destroy() {
        project.destroy().assertSuccess();
        assertThat(provider.resources()).isEmpty();
        return changes();
    }

    /** The inputs of the cloud's resources of one kind. */
    public List<JsonNode> all(String kind) {
        return provider.resources().stream()
                .filter(resource -> kind(resource.type()).equals(kind))
                .map(resource -> JSON.<JsonNode>valueToTree(resource.inputs()))
                .toList();
    }

    public Instant expires() throws IOException {
        return Instant.parse(project.outputs().get("expires").asText());
    }

    public JsonNode hosts() throws IOException {
        return Declared.json(project.outputs().get("inventory").asText()).at("/all/children/nodes/hosts");
    }

    public String state() {
        return project.pulumi("stack", "export", "--show-secrets")
                .run()
                .assertSuccess()
                .stdout();
    }

    /** The kinds of resource that must outlive those of one kind. */
    public List<String> dependenciesOf(String kind) {
        return Declared.json(state())
                .at("/deployment/resources")
                .valueStream()
                .filter(resource -> kind(resource.get("type").asText()).equals(kind))
                .flatMap(resource -> resource.path("dependencies").valueStream())
                .map(urn -> kind(urn.asText().split("::", -1)[2]))
                .toList();
    }

    /** Rewrites the state as if the nodes had been made at another time. */
    public void backdateTo(Instant created) {
        project.pulumi("stack", "import")
                .input(state().replaceAll("(\"fabricbench-created\": \")[^\"]+", "$1" + created))
                .run()
                .assertSuccess();
    }

    /**
     * Takes over what {@code pulumi stack export} printed after an earlier release had deployed to the stand-in, as if
     * that were an hour ago. Returns that time.
     */
    public Instant restore(String fixture) throws IOException {
        String recorded =
                new String(CloudStack.class.getResource(fixture).openStream().readAllBytes(), UTF_8);
        Instant then = Instant.parse(
                Declared.json(recorded).findValue("fabricbench-created").asText());
        Instant created = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(1, HOURS);
        String state = recorded.replace(withoutZone(then), withoutZone(created))
                .replace(withoutZone(then.plus(6, HOURS)), withoutZone(created.plus(6, HOURS)));
        for (JsonNode resource : Declared.json(state).at("/deployment/resources")) {
            if (resource.path("custom").asBoolean()
                    && !resource.get("type").asText().startsWith("pulumi:")) {
                provider.adopt(resource.get("urn").asText(), toMap(resource.get("inputs")));
            }
        }
        project.pulumi("stack", "import").input(state).run().assertSuccess();
        changes();
        return created;
    }

    /** A schedule writes its time so. */
    private static String withoutZone(Instant time) {
        return time.toString().replace("Z", "");
    }

    @Override
    public void close() {
        project.close();
    }

    private static String kind(String token) {
        return substringAfterLast(token, ':');
    }
}
