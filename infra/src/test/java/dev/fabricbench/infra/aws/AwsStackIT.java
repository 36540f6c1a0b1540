package dev.fabricbench.infra.aws;

import static dev.fabricbench.infra.testing.StandInProvider.Action.CREATE;
import static java.time.temporal.ChronoUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.infra.cloud.CloudStack;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AwsStackIT {
    private final FakeAws aws = new FakeAws();

    @TempDir
    Path temporary;

    @Test
    void fromAFailedUpToAnEmptyAccount() throws IOException {
        try (CloudStack stack = CloudStack.aws(aws, temporary)) {
            stack.provider().failOnce(CREATE, "fabricbench-node-1", "VcpuLimitExceeded");
            assertThat(stack.project().up().assertExit(255).output()).contains("VcpuLimitExceeded");
            assertThat(stack.changes())
                    .as("everything else comes before the first node, and its deadline before the second")
                    .endsWith("CREATE Instance", "CREATE Schedule");

            assertThat(stack.all("Tag"))
                    .as("a node that is not confirmed ends itself")
                    .isEmpty();
            assertThat(stack.up()).containsExactly("CREATE Instance", "CREATE Schedule", "CREATE Tag", "CREATE Tag");
            Instant expires = stack.expires();

            aws.ubuntuRelease = "2027";
            aws.zones = List.of("us-east-2a", "us-east-2b");
            assertThat(stack.up())
                    .as("a newer Ubuntu and another zone change nothing")
                    .isEmpty();

            assertThat(stack.up("nodes=3")).containsExactly("CREATE Instance", "CREATE Schedule", "CREATE Tag");
            assertThat(stack.hosts().findValuesAsText("instance_id")).containsExactly("i-0", "i-1", "i-2");

            assertThat(stack.up("ttl=8h")).hasSize(6).containsOnly("UPDATE Instance", "UPDATE Schedule");
            assertThat(stack.expires()).isEqualTo(expires.plus(2, HOURS));
            assertThat(stack.all("Instance")).hasSize(3).allSatisfy(instance -> {
                assertThat(instance.at("/launchTemplate/version").asText()).isEqualTo("1");
                assertThat(instance.at("/tags/fabricbench-expires").asText())
                        .isEqualTo(expires.plus(2, HOURS).toString());
            });

            stack.backdateTo(Instant.parse("2020-01-01T00:00:00Z"));
            assertThat(stack.project().configure("nodes=4").up().assertExit(255).output())
                    .contains("expired at 2020-01-01T08:00:00Z")
                    .doesNotContain("\tat ");
            assertThat(stack.changes()).as("an expired stack starts no node").isEmpty();

            assertThat(stack.dependenciesOf("Instance"))
                    .as("the nodes can be terminated together")
                    .contains("LaunchTemplate", "RolePolicy")
                    .doesNotContain("Instance", "Schedule");
            List<String> removals = stack.destroy();
            assertThat(removals.subList(removals.lastIndexOf("DELETE Instance"), removals.size()))
                    .contains(
                            "DELETE InternetGateway", "DELETE Subnet", "DELETE SecurityGroup", "DELETE PlacementGroup");
        }
    }

    @Test
    void aStackOfTheFirstReleaseKeepsItsNodesAndThenPreviewsClean() throws IOException {
        try (CloudStack stack = CloudStack.aws(aws, temporary)) {
            Instant created = stack.restore("aws-0.1.0.json");

            assertThat(stack.up()).containsExactly("CREATE Tag", "CREATE Tag");
            assertThat(stack.expires()).isEqualTo(created.plus(6, HOURS));

            // hashicorp/terraform-provider-aws, issue 30825: the template's user data is read back as a hash.
            stack.provider().changeBehindPulumisBack("fabricbench-node-0", instance -> {
                if (instance.has("launchTemplate")) {
                    instance.put("userData", "da39a3ee").withObject("/tags").put(NodeTimer.CONFIRMED_TAG, "true");
                }
            });
            stack.project().pulumi("refresh", "--yes", "--skip-preview").run().assertSuccess();
            assertThat(stack.state()).contains("da39a3ee");
            assertThat(stack.project()
                            .pulumi("preview", "--expect-no-changes")
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("at most 99.00 USD");

            // With a new template, the nodes' tags are unknown in a preview.
            stack.project()
                    .configure("size=hpc7a.96xlarge")
                    .pulumi("preview")
                    .run()
                    .assertSuccess();
        }
    }

    @Test
    void itsOutputsDriveThePlaybook() throws IOException {
        try (TestLab lab = TestLab.start(2);
                CloudStack stack = CloudStack.aws(aws, temporary)) {
            aws.publicAddress = node -> "127.0.0.1";
            // AWS gives each node an address, and the lab each a port.
            String ports = """
                    {"ansible_port": "{{ %s if instance_id == 'i-0' else %s }}"}""".formatted(lab.port("node1"), lab.port("node2"));

            assertThat(stack.measureOn(lab, "-e", ports).toString()).contains("ip-10-0-0-41", "g7e.12xlarge");
        }
    }
}
