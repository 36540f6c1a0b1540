package dev.fabricbench.infra.aws;

import static dev.fabricbench.infra.cloud.Declared.json;
import static java.time.temporal.ChronoUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.resources.ComponentResourceOptions;
import dev.fabricbench.infra.cloud.Declared;
import dev.fabricbench.infra.config.Configs;
import dev.fabricbench.infra.config.Settings;
import dev.fabricbench.infra.outputs.StackOutputs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsClusterTest {
    private static final String TEMPLATE = "LaunchTemplate";

    private final FakeAws aws = new FakeAws();
    private final List<String> warnings = new ArrayList<>();

    @Test
    void launchesEfaNodesInOnePlacementGroupOfAZoneThatOffersTheType() {
        Declared stack = declare();
        JsonNode template = stack.only(TEMPLATE);
        JsonNode group = stack.only("PlacementGroup");

        assertThat(template.get("networkInterfaces")).singleElement().satisfies(primary -> {
            assertThat(primary.get("interfaceType").asText()).isEqualTo("efa");
            assertThat(primary.get("associatePublicIpAddress").asText()).isEqualTo("true");
            assertThat(primary.get("subnetId")).isEqualTo(stack.only("Subnet").get("id"));
            assertThat(primary.at("/securityGroups/0"))
                    .isEqualTo(stack.only("SecurityGroup").get("id"));
        });
        assertThat(group.get("strategy").asText()).isEqualTo("cluster");
        assertThat(template.at("/placement/groupName")).isEqualTo(group.get("name"));
        assertThat(stack.only("Subnet").get("availabilityZone").asText()).isEqualTo("us-east-2b");
        assertThat(stack.all("Instance")).hasSize(2).allSatisfy(instance -> {
            assertThat(instance.at("/launchTemplate/id")).isEqualTo(template.get("id"));
            assertThat(instance.at("/launchTemplate/version").asText()).isEqualTo("1");
            assertThat(instance.fieldNames()).toIterable().doesNotContain("subnetId", "vpcSecurityGroupIds");
        });
        assertThat(stack.inventory().at("/vars/region").asText()).isEqualTo("us-east-2");
        assertThat(stack.inventory().at("/children/nodes/hosts/ip-10-0-0-41")).isEqualTo(json("""
                {"ansible_host": "192.0.2.11", "ansible_port": 22, "ansible_user": "ubuntu",
                 "instance_id": "i-1", "private_ip": "10.0.0.41"}"""));
        assertThat(warnings).isEmpty();
    }

    @Test
    void opensAllTrafficFromAndToItselfAndSshToOneRange() {
        JsonNode group = declare().only("SecurityGroup");

        assertThat(group.get("ingress"))
                .extracting(AwsClusterTest::describeRule)
                .containsExactlyInAnyOrder("-1 0-0 self", "tcp 22-22 " + Configs.OFFICE);
        assertThat(group.get("egress"))
                .extracting(AwsClusterTest::describeRule)
                .containsExactlyInAnyOrder("-1 0-0 self", "-1 0-0 0.0.0.0/0");
    }

    @Test
    void leavesNothingOpenOrBehind() {
        Declared stack = declare();
        JsonNode template = stack.only(TEMPLATE);

        assertThat(template.at("/metadataOptions/httpTokens").asText()).isEqualTo("required");
        assertThat(template.findValue("deviceName").asText()).isEqualTo("/dev/sda1");
        assertThat(template.findValuesAsText("encrypted")).containsExactly("true");
        assertThat(template.findValuesAsText("deleteOnTermination")).containsExactly("true", "true");
        assertThat(template.get("instanceInitiatedShutdownBehavior").asText()).isEqualTo("terminate");
        assertThat(template.has("iamInstanceProfile")).isFalse();
        assertThat(stack.all("Eip")).isEmpty();
        assertThat(stack.output("teardown"))
                .contains("aws ec2 terminate-instances --instance-ids i-0 i-1 --region us-east-2");
    }

    @ParameterizedTest
    @CsvSource({"hpc7a.96xlarge, efa, 2", "p5.48xlarge, efa, 32", "p6-b300.48xlarge, interface, 17"})
    void attachesEveryEfaAndThenNeedsElasticIps(String size, String primaryType, int cards) {
        Declared stack = declare("size=" + size);
        JsonNode interfaces = stack.only(TEMPLATE).get("networkInterfaces");

        assertThat(interfaces).hasSize(cards);
        for (int card = 0; card < cards; card++) {
            JsonNode attached = interfaces.get(card);
            assertThat(attached.get("networkCardIndex").asInt()).isEqualTo(card);
            assertThat(attached.get("deviceIndex").asInt()).isEqualTo(card == 0 ? 0 : 1);
            assertThat(attached.get("interfaceType").asText()).isEqualTo(card == 0 ? primaryType : "efa-only");
            assertThat(attached.has("associatePublicIpAddress")).isFalse();
        }
        assertThat(stack.all("EipAssociation"))
                .extracting(link -> link.get("allocationId").asText() + " "
                        + link.get("networkInterfaceId").asText())
                .containsExactly("eipalloc-0 eni-0", "eipalloc-1 eni-1");
        assertThat(stack.inventory().findValuesAsText("ansible_host")).containsExactly("198.51.100.0", "198.51.100.1");
        assertThat(stack.output("teardown")).contains("release-address --allocation-id eipalloc-1");
    }

    @Test
    void hasAwsTerminateEachNodeAtTheDeadline() {
        Declared stack = declare();
        Instant deadline = Instant.parse(
                        stack.only(TEMPLATE).at("/tags/fabricbench-created").asText())
                .plus(6, HOURS);
        JsonNode role = stack.only("Role");

        assertThat(stack.output("expires")).isEqualTo(deadline.toString());
        assertThat(stack.all("Schedule"))
                .allSatisfy(schedule -> {
                    assertThat(schedule.get("scheduleExpression").asText())
                            .isEqualTo("at(" + deadline.toString().replace("Z", ")"));
                    assertThat(schedule.get("scheduleExpressionTimezone").asText())
                            .isEqualTo("UTC");
                    assertThat(schedule.at("/target/arn").asText())
                            .isEqualTo("arn:aws:scheduler:::aws-sdk:ec2:terminateInstances");
                    assertThat(schedule.at("/target/roleArn")).isEqualTo(role.get("arn"));
                })
                .extracting(schedule -> schedule.at("/target/input").asText())
                .containsExactly("{\"InstanceIds\":[\"i-0\"]}", "{\"InstanceIds\":[\"i-1\"]}");
        assertThat(statements(role, "assumeRolePolicy")).isEqualTo(json("""
                [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "scheduler.amazonaws.com"},
                  "Condition": {"StringEquals": {"aws:SourceArn": ["arn:aws:fake:::ScheduleGroup/hpc-deadline"]}}}]"""));
        assertThat(statements(stack.only("RolePolicy"), "policy")).isEqualTo(json("""
                [{"Effect": "Allow", "Action": "ec2:TerminateInstances", "Resource": "arn:aws:ec2:*:*:instance/*",
                  "Condition": {"StringEquals": {"aws:ResourceTag/fabricbench-stack": ["fabricbench/test"]}}}]"""));
        assertThat(stack.all("Instance"))
                .extracting(instance -> instance.at("/tags/fabricbench-stack").asText())
                .containsOnly("fabricbench/test");
    }

    @Test
    void tellsEachNodeItsDeadlineByATagAlone() {
        Declared stack = declare();
        Declared endless = declare("ttl=none");

        assertThat(stack.only(TEMPLATE)
                        .at("/metadataOptions/instanceMetadataTags")
                        .asText())
                .isEqualTo("enabled");
        assertThat(List.of(stack, endless)).allSatisfy(declared -> {
            assertThat(declared.only(TEMPLATE).get("userData").asText()).isEqualTo(NodeTimer.userData(2));
            assertThat(declared.all("Instance"))
                    .extracting(
                            instance -> instance.get("tags").get(NodeTimer.TAG).asText())
                    .containsOnly(declared.output("expires"));
        });
    }

    @Test
    void letsTheNodesReadOneFolderInTheirPartition() {
        aws.zones = List.of("us-gov-west-1a");

        Declared stack = declare("s3Prefix=s3://data/tpch", "ttl=none");

        assertThat(statements(stack.only("RolePolicy"), "policy")).isEqualTo(json("""
                [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws-us-gov:s3:::data/tpch/*"},
                 {"Effect": "Allow", "Action": "s3:ListBucket", "Resource": "arn:aws-us-gov:s3:::data",
                  "Condition": {"StringLike": {"s3:prefix": ["tpch", "tpch/*"]}}}]"""));
        assertThat(stack.only(TEMPLATE).at("/iamInstanceProfile/name"))
                .isEqualTo(stack.only("InstanceProfile").get("name"));
        assertThat(stack.all("Schedule")).isEmpty();
    }

    @Test
    void makesNothingThatTheUserBrings() {
        Declared stack = declare(
                "subnetId=subnet-1",
                "securityGroupId=sg-1",
                "keyPair=mine",
                "instanceProfile=reader",
                "placementGroup=near",
                "ami=ami-1",
                "publicIp=false",
                "sshPublicKey=",
                "allowSshFrom=");
        JsonNode template = stack.only(TEMPLATE);

        assertThat(List.of("Vpc", "Subnet", "SecurityGroup", "KeyPair", "InstanceProfile", "PlacementGroup"))
                .flatMap(stack::all)
                .isEmpty();
        assertThat(List.of(
                        "/networkInterfaces/0/subnetId",
                        "/networkInterfaces/0/securityGroups/0",
                        "/keyName",
                        "/iamInstanceProfile/name",
                        "/placement/groupName",
                        "/imageId",
                        "/blockDeviceMappings/0/deviceName"))
                .map(pointer -> template.at(pointer).asText())
                .containsExactly("subnet-1", "sg-1", "mine", "reader", "near", "ami-1", "/dev/xvda");
        assertThat(stack.inventory().findValuesAsText("ansible_host")).containsExactly("10.0.0.40", "10.0.0.41");
    }

    @Test
    void reservesRoomForAllNodesUntilTheDeadline() {
        Declared stack = declare("reserveCapacity=true", "nodes=3");
        JsonNode reservation = stack.only("CapacityReservation");

        assertThat(reservation.get("instanceCount").asInt()).isEqualTo(3);
        assertThat(reservation.get("placementGroupArn"))
                .isEqualTo(stack.only("PlacementGroup").get("arn"));
        assertThat(reservation.get("availabilityZone"))
                .isEqualTo(stack.only("Subnet").get("availabilityZone"));
        assertThat(reservation.get("endDate").asText()).isEqualTo(stack.output("expires"));
        assertThat(declare().all("CapacityReservation")).isEmpty();
    }

    @Test
    void spotRequestsEndWithTheirNodes() {
        assertThat(declare("spot=true").only(TEMPLATE).get("instanceMarketOptions"))
                .isEqualTo(json("""
                {"marketType": "spot",
                 "spotOptions": {"spotInstanceType": "one-time", "instanceInterruptionBehavior": "terminate"}}"""));
    }

    @ParameterizedTest
    @CsvSource({"capacityBlockId, capacity-block", "capacityReservationId, ''"})
    void launchesIntoReservedCapacityWithoutAPlacementGroup(String key, String market) {
        Declared stack = declare(key + "=cr-1", "zone=us-east-2c");
        JsonNode template = stack.only(TEMPLATE);

        assertThat(template.findValue("capacityReservationId").asText()).isEqualTo("cr-1");
        assertThat(template.at("/instanceMarketOptions/marketType").asText()).isEqualTo(market);
        assertThat(stack.only("Subnet").get("availabilityZone").asText()).isEqualTo("us-east-2c");
        assertThat(stack.all("PlacementGroup")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"g7e.12xlarge, ami-amd642026", "hpc7g.16xlarge, ami-arm642026"})
    void takesUbuntuForTheTypesArchitecture(String size, String ami) {
        assertThat(declare("size=" + size).only(TEMPLATE).get("imageId").asText())
                .isEqualTo(ami);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size=t3.large                 | t3.large has no EFA
            size=g7e.12xlrage             | no zone of this region offers g7e.12xlrage
            size=p6e-gb200.36xlarge       | cannot make
            size=hpc6id.32xlarge          | cannot make
            reserveCapacity=true ttl=none | needs a ttl
            reserveCapacity=true spot=true | for on-demand nodes
            zone=us-east-2a               | us-east-2a does not offer g7e.12xlarge. These zones do: us-east-2b
            size=hpc7a.96xlarge spot=true | does not sell hpc7a.96xlarge as Spot
            size=hpc7g.16xlarge ami=ami-1 | ami-1 is for x86_64
            """)
    void declaresNothingThatTheRegionCannotGive(String changes, String reason) {
        assertThat(declare(changes.split(" ")).refusal()).contains(reason);
    }

    @Test
    void refusesASecurityGroupThatWouldHangEfa() {
        aws.rules = List.of("ingress sg-1", "egress 0.0.0.0/0");

        assertThat(declare("subnetId=subnet-1", "securityGroupId=sg-1").refusal())
                .contains("a mistake", "authorize-security-group-egress --group-id sg-1");
    }

    @Test
    void warnsOfWhatItCannotCheckAndOfASingleGpu() {
        aws.deniedFunction = "getSecurityGroupRules";

        assertThat(declare("size=g7e.8xlarge", "subnetId=subnet-1", "securityGroupId=sg-1")
                        .all("Instance"))
                .hasSize(2);
        assertThat(String.join("\n", warnings)).contains("no GPUDirect RDMA", "Cannot look up the rules of sg-1");
    }

    @Test
    void passesOnWhyAwsGaveNoAnswer() {
        aws.deniedFunction = "getParameter";

        assertThat(declare().refusal()).contains("Cannot look up Ubuntu's AMI", "UnauthorizedOperation");
    }

    /** As another program would use the component. */
    private Declared declare(String... changes) {
        return new Declared(aws, context -> {
            AwsConfig config = AwsConfig.read(Settings.of(Configs.with(changes), warnings::add));
            StackOutputs.export(
                    context, new AwsCluster("hpc", config, warnings::add, ComponentResourceOptions.Empty).cluster());
        });
    }

    private static JsonNode statements(JsonNode resource, String property) {
        return json(resource.get(property).asText()).get("Statement");
    }

    private static String describeRule(JsonNode rule) {
        String peer = rule.path("self").asBoolean()
                ? "self"
                : rule.at("/cidrBlocks/0").asText();
        return rule.get("protocol").asText() + " " + rule.get("fromPort").asInt() + "-"
                + rule.get("toPort").asInt() + " " + peer;
    }
}
