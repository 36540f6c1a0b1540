package dev.fabricbench.infra.azure;

import static dev.fabricbench.infra.testing.StandInProvider.Action.CREATE;
import static dev.fabricbench.infra.testing.StandInProvider.Action.DELETE;
import static java.time.temporal.ChronoUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.infra.azure.vhd.Azurite;
import dev.fabricbench.infra.azure.vhd.Disks;
import dev.fabricbench.infra.cloud.CloudStack;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AzureStackIT {
    private final FakeAzure azure = new FakeAzure();

    @TempDir
    Path temporary;

    @Test
    void fromAFailedUpToAnEmptySubscription() throws IOException {
        try (CloudStack stack = CloudStack.azure(azure, temporary)) {
            stack.provider().failOnce(CREATE, "fabricbench-nodes", "AllocationFailed");
            assertThat(stack.project().up().assertExit(255).output()).contains("AllocationFailed");
            assertThat(stack.changes())
                    .as("the deadline comes before the nodes")
                    .contains("CREATE RoleAssignment");
            assertThat(stack.all("Workflow"))
                    .as("the deadline, and the guard of a failed scale set")
                    .hasSize(2);
            assertThat(stack.all("NetworkSecurityGroup"))
                    .as("no marker stands the guard down")
                    .hasSize(1);

            assertThat(stack.up()).containsExactly("CREATE VirtualMachineScaleSet", "CREATE NetworkSecurityGroup");
            Instant expires = stack.expires();

            assertThat(stack.up()).isEmpty();

            assertThat(stack.up("nodes=3")).containsExactly("UPDATE VirtualMachineScaleSet");
            assertThat(stack.hosts().findValuesAsText("instance_id")).containsExactly("3", "10", "12");

            assertThat(stack.up("ttl=8h")).containsExactly("UPDATE Workflow");
            assertThat(stack.expires())
                    .isEqualTo(expires.plus(2, HOURS))
                    .isEqualTo(
                            stack.all("Workflow").get(0).findValue("startTime").asText());

            stack.backdateTo(Instant.parse("2020-01-01T00:00:00Z"));
            assertThat(stack.project().configure("nodes=2").up().assertExit(255).output())
                    .contains("expired at 2020-01-01T08:00:00Z")
                    .doesNotContain("\tat ");
            assertThat(stack.changes())
                    .as("an expired stack keeps its deadline, and is not scaled")
                    .isEmpty();

            stack.provider().failOnce(DELETE, "fabricbench-network", "InUseSubnetCannotBeDeleted");
            stack.project()
                    .pulumi("destroy", "--yes", "--skip-preview", "--continue-on-error")
                    .run()
                    .assertExit(255);
            assertThat(stack.changes())
                    .as("nodes that Pulumi does not know of hold the network, and so keep their deadline")
                    .contains("DELETE VirtualMachineScaleSet")
                    .doesNotContain("DELETE Workflow", "DELETE RoleAssignment");

            assertThat(stack.destroy()).endsWith("DELETE ResourceGroup");
        }
    }

    @Test
    void providerVersionReachesEveryResource() throws IOException {
        try (CloudStack stack = CloudStack.azure(azure, temporary)) {
            stack.up("providerVersion=2.9.0");

            assertThat(stack.state()).contains("azure-native::default_2_9_0").doesNotContain("default_2_10_0");
        }
    }

    @Test
    void aStackOfTheFirstReleaseKeepsItsNodesAlsoOnceAPolicyHasChangedThem() throws IOException {
        try (CloudStack stack = CloudStack.azure(azure, temporary)) {
            Instant created = stack.restore("azure-0.1.0.json");

            assertThat(stack.up())
                    .containsExactlyInAnyOrder(
                            "CREATE Workflow", "CREATE RoleAssignment", "CREATE NetworkSecurityGroup");
            assertThat(stack.expires()).isEqualTo(created.plus(6, HOURS));

            stack.provider().changeBehindPulumisBack("fabricbench-nodes", scaleSet -> {
                scaleSet.putObject("identity").put("type", "SystemAssigned");
                scaleSet.withObject("/virtualMachineProfile/extensionProfile")
                        .putArray("extensions")
                        .addObject()
                        .put("name", "Defender");
            });
            stack.project().up("--refresh").assertSuccess();
            assertThat(stack.state()).contains("Defender");
            assertThat(stack.changes()).isEmpty();

            assertThat(stack.up("publicIpPerNode=true"))
                    .containsExactly(
                            "UPDATE LoadBalancer", "DELETE VirtualMachineScaleSet", "CREATE VirtualMachineScaleSet");
        }
    }

    @Test
    void uploadsAVhdOnceAndNeverInAPreview() throws IOException {
        Path disk = Disks.write(Disks.fixed(temporary.resolve("my disk.vhd"), 16), 0, (byte) 1);
        try (Azurite storage = new Azurite("fabricbenchvhd", temporary);
                CloudStack stack = CloudStack.azure(azure, temporary)) {
            azure.blobEndpoint = storage.endpoint();
            storage.client().buildClient().createBlobContainer("disks");

            stack.project().configure("nodes=0", "image=" + disk);
            assertThat(stack.project()
                            .pulumi("up", "--yes")
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("no EFI partition", "100% of 16 MiB, 4 MiB sent")
                    .doesNotContain(Azurite.KEY);
            assertThat(stack.changes())
                    .containsExactly(
                            "CREATE ResourceGroup", "CREATE StorageAccount", "CREATE BlobContainer", "CREATE Image");
            String imageId = stack.project().outputs().get("imageId").asText();
            assertThat(storage.writes()).isEqualTo(2);

            stack.up("nodes=2");
            assertThat(stack.all("VirtualMachineScaleSet")
                            .get(0)
                            .findValue("imageReference")
                            .get("id")
                            .asText())
                    .isEqualTo(imageId);

            Disks.write(disk, 0, (byte) 2);
            assertThat(stack.project().pulumi("preview").run().assertSuccess().output())
                    .contains("2 to replace");
            assertThat(storage.writes()).isEqualTo(2);
            assertThat(stack.state()).doesNotContain(Azurite.KEY);
        }
    }

    @Test
    void itsOutputsDriveThePlaybook() throws IOException {
        try (TestLab lab = TestLab.start(2);
                CloudStack stack = CloudStack.azure(azure, temporary)) {
            azure.address = "127.0.0.1";
            azure.machines = List.of(
                    new FakeAzure.Machine(3, "node000003", lab.port("node2")),
                    new FakeAzure.Machine(10, "node00000A", lab.port("node1")));

            assertThat(stack.measureOn(lab).toString()).contains("node00000A", "Standard_HB176-24rs_v4");
        }
    }
}
