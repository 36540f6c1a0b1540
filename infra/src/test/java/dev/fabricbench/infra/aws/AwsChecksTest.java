package dev.fabricbench.infra.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.deployment.InvokeOptions;
import com.pulumi.resources.ComponentResourceOptions;
import dev.fabricbench.infra.aws.FakeAccount.Running;
import dev.fabricbench.infra.cloud.Declared;
import dev.fabricbench.infra.cloud.FakeCloud;
import dev.fabricbench.infra.config.Configs;
import dev.fabricbench.infra.config.PreflightMode;
import dev.fabricbench.infra.config.Settings;
import dev.fabricbench.infra.outputs.StackOutputs;
import dev.fabricbench.infra.preflight.Messages;
import dev.fabricbench.infra.preflight.Preflight;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AwsChecksTest {
    private static final String G = "L-DB2E81BA";
    private static final Running OWN = new Running("g7e.12xlarge", "", "fabricbench/test");

    private final FakeAws aws = new FakeAws();
    private final FakeAccount account = aws.account;
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void saysWhatItCheckedAndWhatTheNodesCost() {
        assertThat(declare().inventory().at("/vars/hourly_price").asDouble()).isEqualTo(8.25);

        assertThat(warnings).isEmpty();
        assertThat(String.join("\n", notes))
                .contains(
                        "the stack needs 96", "may make the deadline's role", "16.50 USD an hour", "at most 99.00 USD");
        assertThat(account.simulations.get(0).get("policySourceArn").asText()).endsWith(":role/team/builder");
        assertThat(account.simulations.get(0).at("/resourceArns/0").asText())
                .startsWith("arn:aws:iam::111122223333:role/hpc-deadline-");
    }

    @Test
    void roomForOneNodeOfTwoLaunchesNone() {
        account.quotas.put(G, 64);

        assertThat(declare().refusal())
                .contains("request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code " + G
                        + " --desired-value 96");
        assertThat(declare("capacityReservationId=cr-1", "zone=us-east-2c").all("Instance"))
                .hasSize(2);
    }

    @Test
    void countsOnlyWhatOthersRunOfTheSameGroupAndMarket() {
        account.quotas.putAll(Map.of(G, 200, "L-3819A6DF", 100));
        account.instances.addAll(List.of(
                OWN,
                new Running("g7e.12xlarge", "", "other"),
                new Running("g7e.8xlarge", "", ""),
                new Running("g7e.8xlarge", "", ""),
                new Running("g7e.8xlarge", "spot", ""),
                new Running("p5.48xlarge", "", "")));

        assertThat(declare().refusal()).contains("others use 112", "--desired-value 208");
        assertThat(declare("spot=true").refusal()).contains("L-3819A6DF --desired-value 128");
        assertThat(notes).last().asString().contains("5.00 USD an hour", "Spot price");
    }

    @Test
    void runningNodesCanAlwaysGetMoreTime() {
        account.quotas.put(G, 0);
        account.instances.addAll(List.of(OWN, OWN));

        assertThat(declare("ttl=8h").all("Instance")).hasSize(2);
    }

    @Test
    void needsRoomForItsAddressesAndItsVpc() {
        account.quotas.putAll(Map.of("L-0263D0A3", 5, "L-F678F1CE", 5));
        account.foreignAddresses = 4;
        account.foreignVpcs = 5;

        assertThat(declare("size=hpc7a.96xlarge").refusal())
                .contains(
                        "L-0263D0A3 --desired-value 6", "--service-code vpc --quota-code L-F678F1CE --desired-value 6");
        assertThat(declare("subnetId=subnet-1").all("Instance")).hasSize(2);
    }

    @Test
    void onlyASureDenialOfTheRoleRefuses() {
        account.deniedAction = "iam:CreateRole";
        assertThat(declare().refusal()).contains("role/team/builder lacks iam:CreateRole");
        assertThat(declare("ttl=none").all("Instance")).hasSize(2);

        account.missingContextKeys = List.of("aws:RequestTag/team");
        assertThat(declare().all("Instance")).hasSize(2);
        assertThat(warnings).singleElement().asString().contains("no sure answer");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "getServiceQuota",
                "getInstance",
                "getCallerIdentity",
                "getSessionContext",
                "getPrincipalPolicySimulation",
                "getProduct"
            })
    void aDeniedOrEmptyAnswerOnlyWarns(String function) {
        account.instances.add(new Running("g7e.8xlarge", "", ""));
        aws.deniedFunction = function;
        assertThat(declare().all("Instance")).hasSize(2);
        assertThat(warnings).anyMatch(warning -> warning.contains("UnauthorizedOperation"));

        warnings.clear();
        aws.deniedFunction = "";
        aws.emptyFunction = function;
        assertThat(declare().all("Instance")).hasSize(2);
        assertThat(warnings).isNotEmpty().allMatch(warning -> warning.startsWith("Not checked: "));
    }

    @Test
    void anAnswerThatComesTooLateOnlyWarns() {
        CompletableFuture<Void> late = new CompletableFuture<>();
        FakeCloud slow = new FakeCloud() {
            @Override
            public void deploy(String kind, String name, ObjectNode resource) {}

            @Override
            public Object invoke(String function, JsonNode arguments) {
                late.join();
                return Map.of("value", 0);
            }
        };
        Preflight preflight = new Preflight(PreflightMode.REFUSE, new Messages(notes::add, warnings::add));

        Declared stack = new Declared(slow, context -> {
            Account impatient = new Account(InvokeOptions.Empty, Duration.ofMillis(100));
            preflight.lookUp("the quota", () -> impatient.quota("ec2", G));
            late.complete(null);
            preflight.finish();
        });

        assertThat(stack.all("Instance")).isEmpty();
        assertThat(warnings).singleElement().asString().contains("No answer came");
    }

    @ParameterizedTest
    @CsvSource({
        "g7e.12xlarge, G",
        "gr6.4xlarge, G",
        "p6-b300.48xlarge, P",
        "hpc7a.96xlarge, HPC",
        "h1.2xlarge, STANDARD",
        "trn1.32xlarge, TRN",
        "im4gn.16xlarge, STANDARD",
        "inf2.48xlarge, INF",
        "dl1.24xlarge, DL",
        "u-6tb1.112xlarge, HIGH_MEMORY",
        "mac2.metal,"
    })
    void knowsWhichQuotaATypeCountsAgainst(String type, VcpuQuota group) {
        assertThat(VcpuQuota.of(type)).isEqualTo(Optional.ofNullable(group));
    }

    private Declared declare(String... changes) {
        return new Declared(aws, context -> {
            AwsConfig config = AwsConfig.read(Settings.of(Configs.with(changes), warnings::add));
            Messages messages = new Messages(notes::add, warnings::add);
            StackOutputs.export(
                    context, new AwsCluster("hpc", config, messages, ComponentResourceOptions.Empty).cluster());
        });
    }
}
