package dev.fabricbench.infra.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.infra.cloud.CloudStack;
import dev.fabricbench.infra.cloud.Declared;
import dev.fabricbench.infra.cloud.FakeCloud;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The resources that the stack declares under Pulumi's engine, applied by the Terraform provider that Pulumi's wraps.
 *
 * <p>The stand-in answers each output with a Terraform reference, so the state translates into a configuration.
 */
@Tag("full")
class MotoIT {
    private static final List<String> SIZES = List.of("g7e.12xlarge", "hpc7a.96xlarge", "hpc6id.32xlarge");

    /** What Pulumi's bridge generates a name for. */
    private static final Set<String> NAMED = Set.of(
            "LaunchTemplate", "PlacementGroup", "Role", "RolePolicy", "InstanceProfile", "Schedule", "ScheduleGroup");

    private final FakeAws fallBack = new FakeAws();
    private final Map<String, JsonNode> questions = new ConcurrentHashMap<>();

    @TempDir
    Path temporary;

    @Test
    void appliesPlansCleanAndDestroys() throws IOException {
        try (OfflineTofu tofu = new OfflineTofu(Files.createDirectory(temporary.resolve("tofu")))) {
            TerraformNames names = new TerraformNames(tofu.json("providers", "schema", "-json")
                    .path("provider_schemas")
                    .required(OfflineTofu.SOURCE));
            try (CloudStack stack = CloudStack.aws(references(survey(tofu)), temporary)) {
                assertThat(stack.project()
                                .configure("size=hpc6id.32xlarge")
                                .up()
                                .assertExit(255)
                                .output())
                        .as("by AWS's own data on its cards")
                        .contains("cannot make");

                stack.up("size=hpc7a.96xlarge", "reserveCapacity=true");
                ObjectNode unapplied = configuration(stack, names);
                questions.forEach((function, arguments) -> {
                    String type = TerraformNames.dataSource(function);
                    unapplied
                            .withObjectProperty("data")
                            .withObjectProperty(type)
                            .set("asked", names.query(type, arguments));
                });
                tofu.write(unapplied);
                tofu.run("validate").assertSuccess();
                stack.destroy();

                stack.up("size=g7e.12xlarge", "reserveCapacity=false", "s3Prefix=s3://data/pdsh");
                tofu.write(configuration(stack, names));
            }
            assertThat(tofu.run("apply", "-auto-approve").assertSuccess().stdout())
                    .contains("21 added");
            tofu.run("plan", "-detailed-exitcode").assertSuccess();
            assertThat(tofu.run("destroy", "-auto-approve").assertSuccess().stdout())
                    .contains("21 destroyed");
        }
    }

    /** What the provider reads from moto, which carries AWS's data on the instance types. */
    private static JsonNode survey(OfflineTofu tofu) throws IOException {
        tofu.write(Declared.json("""
                {"data": {"aws_ec2_instance_type": {"all": {"for_each": "${toset(split(\\" \\", \\"%s\\"))}", "instance_type": "${each.key}"}},
                          "aws_ami_ids": {"any": {"owners": ["amazon"]}}},
                 "output": {"types": {"value": "${data.aws_ec2_instance_type.all}"},
                            "ami": {"value": "${data.aws_ami_ids.any.ids[0]}"}}}""".formatted(String.join(" ", SIZES))));
        tofu.run("apply", "-auto-approve").assertSuccess();
        return tofu.json("output", "-json");
    }

    private FakeCloud references(JsonNode survey) {
        return new FakeCloud() {
            @Override
            public void deploy(String kind, String name, ObjectNode resource) {
                for (String output : List.of("id", "arn", "name", "keyName", "primaryNetworkInterfaceId", "publicIp")) {
                    resource.put(output, "${%s.%s}".formatted(address(kind, name), TerraformNames.snakeCase(output)));
                }
                resource.put("latestVersion", 1).put("privateIp", name);
            }

            @Override
            public Object invoke(String function, JsonNode arguments) {
                questions.put(function, arguments);
                return switch (function) {
                    case "getInstanceType" ->
                        TerraformNames.camelCase(survey.at("/types/value")
                                .get(arguments.get("instanceType").asText()));
                    case "getParameter" ->
                        Map.of("value", survey.at("/ami/value").asText());
                    default -> fallBack.invoke(function, arguments);
                };
            }
        };
    }

    private static ObjectNode configuration(CloudStack stack, TerraformNames names) {
        ObjectNode configuration = JsonNodeFactory.instance.objectNode();
        for (JsonNode resource : Declared.json(stack.state()).at("/deployment/resources")) {
            if (!resource.get("type").asText().startsWith("aws:")) {
                continue;
            }
            String urn = resource.get("urn").asText();
            String type = TerraformNames.resourceType(kindOf(urn));
            ObjectNode block = names.resource(type, resource.get("inputs"));
            if (NAMED.contains(kindOf(urn)) || kindOf(urn).equals("KeyPair")) {
                block.put(kindOf(urn).equals("KeyPair") ? "key_name" : "name", nameOf(urn) + "-1a2b3c4");
            }
            resource.path("dependencies")
                    .forEach(before -> block.withArray("depends_on")
                            .add(address(kindOf(before.asText()), nameOf(before.asText()))));
            resource.path("ignoreChanges")
                    .forEach(path -> block.withObjectProperty("lifecycle")
                            .withArray("ignore_changes")
                            .add(TerraformNames.snakeCase(path.asText()).replaceFirst("\\.(.*)", "[\"$1\"]")));
            configuration
                    .withObjectProperty("resource")
                    .withObjectProperty(type)
                    .set(nameOf(urn).replace('.', '_'), block);
        }
        return configuration;
    }

    private static String address(String kind, String name) {
        return TerraformNames.resourceType(kind) + "." + name.replace('.', '_');
    }

    private static String kindOf(String urn) {
        return StringUtils.substringAfterLast(urn.split("::", -1)[2], ':');
    }

    private static String nameOf(String urn) {
        return StringUtils.substringAfterLast(urn, "::");
    }
}
