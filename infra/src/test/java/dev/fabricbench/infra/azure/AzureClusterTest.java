package dev.fabricbench.infra.azure;

import static dev.fabricbench.infra.cloud.Declared.json;
import static java.time.temporal.ChronoUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.cloud.Declared;
import dev.fabricbench.infra.config.Configs;
import dev.fabricbench.infra.config.Settings;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AzureClusterTest {
    private static final String SCALE_SET = "VirtualMachineScaleSet";
    private static final String INTERFACE = "/virtualMachineProfile/networkProfile/networkInterfaceConfigurations/0";

    private final FakeAzure azure = new FakeAzure();

    @Test
    void keepsTheNodesOnOneInfiniBandPartition() {
        Declared stack = declare();
        JsonNode nodes = stack.only(SCALE_SET);

        assertThat(nodes.at("/sku/name").asText()).isEqualTo("Standard_HB176-24rs_v4");
        assertThat(nodes.at("/sku/capacity").asInt()).isEqualTo(2);
        assertThat(nodes.get("orchestrationMode").asText()).isEqualTo("Uniform");
        assertThat(nodes.get("singlePlacementGroup").asBoolean()).isTrue();
        assertThat(nodes.get("overprovision").asBoolean()).isFalse();
        assertThat(nodes.get("platformFaultDomainCount").asInt()).isEqualTo(1);
        assertThat(nodes.at("/upgradePolicy/mode").asText()).isEqualTo("Manual");
        assertThat(nodes.at("/proximityPlacementGroup/id"))
                .isEqualTo(stack.only("ProximityPlacementGroup").get("id"));
        assertThat(stack.only("VirtualNetwork").at("/addressSpace/addressPrefixes"))
                .as("clear of 172.16.0.0/16")
                .isEqualTo(json("[\"10.0.0.0/16\"]"));
    }

    @Test
    void opensOnlySshToOneRangeAndGivesAWayOut() {
        Declared stack = declare();
        JsonNode firewall = stack.named("NetworkSecurityGroup", "firewall");
        JsonNode balancer = stack.only("LoadBalancer");
        JsonNode nodes = stack.only(SCALE_SET);

        assertThat(firewall.get("securityRules")).singleElement().satisfies(rule -> {
            assertThat(rule.get("sourceAddressPrefix").asText()).isEqualTo(Configs.OFFICE);
            assertThat(rule.get("destinationPortRange").asText()).isEqualTo("22");
        });
        assertThat(nodes.at(INTERFACE + "/networkSecurityGroup/id")).isEqualTo(firewall.get("id"));
        assertThat(nodes.findValue("disablePasswordAuthentication").asBoolean()).isTrue();
        assertThat(balancer.at("/sku/name").asText()).isEqualTo("Standard");
        assertThat(balancer.findValue("publicIPAddress").get("id"))
                .isEqualTo(stack.only("PublicIPAddress").get("id"));
        assertThat(List.of(
                        balancer.at("/outboundRules/0/backendAddressPool/id"),
                        balancer.at("/inboundNatRules/0/backendAddressPool/id"),
                        nodes.at(INTERFACE + "/ipConfigurations/0/loadBalancerBackendAddressPools/0/id")))
                .extracting(JsonNode::asText)
                .containsOnly(FakeAzure.BALANCER + "/backendAddressPools/nodes");
        assertThat(balancer.findValue("allocatedOutboundPorts").asInt() * AzureConfig.MOST_NODES)
                .isLessThanOrEqualTo(64_000 - 120);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void listsTheNodesAsAzureNumberedThem(boolean natPool) {
        Declared stack = declare("natPool=" + natPool);
        JsonNode balancer = stack.only("LoadBalancer");

        assertThat(balancer.has("inboundNatPools")).isEqualTo(natPool);
        assertThat(balancer.has("inboundNatRules")).isEqualTo(!natPool);
        assertThat(stack.only(SCALE_SET).findValues("loadBalancerInboundNatPools"))
                .hasSize(natPool ? 1 : 0);
        assertThat(balancer.findValue("frontendPortRangeStart").asInt()).isEqualTo(50000);
        assertThat(balancer.findValue("frontendPortRangeEnd").asInt()).isEqualTo(50119);
        assertThat(stack.inventory().at("/children/nodes/hosts")).isEqualTo(json("""
                {"node000003": {"ansible_host": "192.0.2.10", "ansible_port": 50002, "ansible_user": "azureuser",
                                "instance_id": "3", "host_key_alias": "vm-3"},
                 "node00000A": {"ansible_host": "192.0.2.10", "ansible_port": 50000, "ansible_user": "azureuser",
                                "instance_id": "10", "host_key_alias": "vm-10"}}"""));
        assertThat(stack.output("ssh")).startsWith("ssh -p 50002 azureuser@192.0.2.10  # node000003\n");
    }

    @Test
    void failsRatherThanListTooFewNodes() {
        assertThat(declare("nodes=4").failure()).contains("for 3 nodes, not 4", "running and billed");
    }

    @Test
    void hasAzureDeallocateTheNodesAtTheDeadline() {
        Declared stack = declare();
        JsonNode workflow = stack.named("Workflow", "deadline").get("definition");
        JsonNode role = stack.named("RoleAssignment", "deadline-role");
        String created = stack.only("ProximityPlacementGroup")
                .at("/tags/fabricbench-created")
                .asText();

        assertThat(workflow.findValue("startTime").asText())
                .isEqualTo(Instant.parse(created).plus(6, HOURS).toString())
                .isEqualTo(stack.output("expires"));
        assertThat(workflow.findValue("frequency").asText()).isEqualTo("Minute");
        assertThat(workflow.findValue("method").asText()).isEqualTo("POST");
        assertThat(workflow.findValue("uri").asText())
                .startsWith("https://management.azure.com" + FakeAzure.SCALE_SET + "/deallocate?");
        assertThat(stack.only(SCALE_SET).get("vmScaleSetName").asText()).isEqualTo("nodes");
        assertThat(role.get("principalId").asText()).isEqualTo("deadline-identity");
        assertThat(role.get("scope").asText()).isEqualTo(FakeAzure.GROUP);
        assertThat(role.get("roleDefinitionId").asText()).endsWith("/9980e02c-c2be-4d73-94e8-173b1dc7cf3c");
        assertThat(stack.output("teardown"))
                .contains("bill until", "az group delete --name " + FakeAzure.GROUP_NAME + " --subscription sub-1");
    }

    @Test
    void guardsAScaleSetThatFailedBeforeTheStackWasEverWhole() {
        Declared stack = declare();
        JsonNode actions = stack.named("Workflow", "guard").at("/definition/actions");
        String marker = stack.named("NetworkSecurityGroup", "deployed")
                .get("networkSecurityGroupName")
                .asText();

        assertThat(actions.at("/nodes/inputs/uri").asText()).contains(FakeAzure.SCALE_SET + "?");
        assertThat(actions.at("/marker/inputs/uri").asText()).contains("/networkSecurityGroups/" + marker + "?");
        assertThat(actions.at("/abandoned/expression")).isEqualTo(json("""
                {"and": [{"equals": ["@body('nodes')?['properties']?['provisioningState']", "Failed"]},
                         {"equals": ["@outputs('marker')?['statusCode']", 404.0]}]}"""));
        assertThat(actions.at("/abandoned/actions/deallocate/inputs/uri").asText())
                .contains(FakeAzure.SCALE_SET + "/deallocate?");
        assertThat(stack.all("RoleAssignment")).hasSize(2);
    }

    @Test
    void publishesAVhdInAGalleryForASizeThatBootsFromNvme() {
        Declared stack = declare("size=Standard_HB368rs_v5", "image=https://a.blob.core.windows.net/disks/rocky.vhd");
        JsonNode version = stack.only("GalleryImageVersion");

        assertThat(version.at("/storageProfile/source/id"))
                .isEqualTo(stack.only("Image").get("id"));
        assertThat(version.get("galleryImageVersionName").asText()).matches("1\\.0\\.\\d+");
        assertThat(stack.only("GalleryImage").get("hyperVGeneration").asText()).isEqualTo("V2");
        assertThat(stack.only(SCALE_SET).findValue("imageReference").get("id").asText())
                .isEqualTo(version.get("id").asText())
                .isEqualTo(stack.output("imageId"));
    }

    @Test
    void needsNoRoleWithoutADeadline() {
        Declared stack = declare("ttl=none");

        assertThat(stack.all("Workflow")).isEmpty();
        assertThat(stack.all("RoleAssignment")).isEmpty();
        assertThat(stack.output("expires")).isEqualTo("never");
    }

    @Test
    void passesOnTheOptions() {
        Declared stack = declare(
                "spot=true",
                "zone=2",
                "publicIpPerNode=true",
                "diskSizeGb=256",
                "imagePlan=almalinux:hpc:9",
                "tags={\"team\": \"hpc\"}",
                "hourlyPrice=7.20",
                "azure-native:location=West Europe");
        JsonNode nodes = stack.only(SCALE_SET);

        assertThat(nodes.findValue("priority").asText()).isEqualTo("Spot");
        assertThat(nodes.findValue("evictionPolicy").asText()).isEqualTo("Delete");
        assertThat(nodes.findValue("maxPrice").asInt()).isEqualTo(-1);
        assertThat(nodes.at("/zones/0").asText()).isEqualTo("2");
        assertThat(nodes.findValue("publicIPAddressConfiguration")
                        .at("/sku/name")
                        .asText())
                .isEqualTo("Standard");
        assertThat(stack.only("LoadBalancer").has("outboundRules")).isFalse();
        assertThat(nodes.findValue("diskSizeGB").asInt()).isEqualTo(256);
        assertThat(nodes.get("plan")).isEqualTo(json("""
                {"publisher": "almalinux", "product": "hpc", "name": "9"}"""));
        assertThat(List.of(nodes, stack.only("ResourceGroup"))).allSatisfy(resource -> {
            assertThat(resource.get("location").asText()).isEqualTo("westeurope");
            assertThat(resource.get("tags")).isEqualTo(json("""
                    {"team": "hpc", "fabricbench-stack": "fabricbench/test"}"""));
        });
        assertThat(stack.inventory().at("/vars/hourly_price").asDouble()).isEqualTo(7.2);
    }

    @ParameterizedTest
    @CsvSource({
        "almalinux:almalinux-hpc:9-hpc-gen2:latest, sku, 9-hpc-gen2",
        "/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/images/rocky, id, /images/rocky",
        "/CommunityGalleries/g/Images/rocky/Versions/latest, communityGalleryImageId, /Versions/latest",
        "/SharedGalleries/g/Images/rocky/Versions/latest, sharedGalleryImageId, /Versions/latest"
    })
    void bootsAnExistingImage(String image, String field, String ending) {
        Declared stack = declare("image=" + image);

        assertThat(stack.only(SCALE_SET).findValue("imageReference").get(field).asText())
                .endsWith(ending);
        assertThat(stack.all("Image")).isEmpty();
    }

    @Test
    void makesAGeneration2ImageOfAVhd() {
        Declared stack = declare("image=https://mine.blob.core.windows.net/disks/rocky.vhd");

        assertThat(stack.only("Image").get("hyperVGeneration").asText()).isEqualTo("V2");
        assertThat(stack.only(SCALE_SET).findValue("imageReference").get("id").asText())
                .isEqualTo(stack.output("imageId"))
                .endsWith("/images/rocky.vhd");
        assertThat(stack.all("StorageAccount")).isEmpty();
    }

    @Test
    void declaresNothingForABadConfiguration() {
        assertThat(declare("size=Standard_D4s_v5").refusal()).contains("has no InfiniBand");
    }

    private Declared declare(String... changes) {
        return new Declared(
                azure, context -> AzureStack.declare(context, Settings.of(Configs.with(changes), warning -> {})));
    }
}
