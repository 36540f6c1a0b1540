package dev.fabricbench.infra.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;

/** Translates between Pulumi's view of the AWS provider and Terraform's, by the provider's own schema. */
record TerraformNames(JsonNode schema) {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private static final Map<String, String> PREFIXED = Map.of(
            "Role", "iam_",
            "RolePolicy", "iam_",
            "InstanceProfile", "iam_",
            "Schedule", "scheduler_",
            "ScheduleGroup", "scheduler_",
            "Tag", "ec2_",
            "CapacityReservation", "ec2_");

    private static final Map<String, String> DATA_SOURCES = Map.of(
            "getInstanceType", "aws_ec2_instance_type",
            "getInstanceTypeOfferings", "aws_ec2_instance_type_offerings",
            "getParameter", "aws_ssm_parameter",
            "getServiceQuota", "aws_servicequotas_service_quota",
            "getSessionContext", "aws_iam_session_context",
            "getPrincipalPolicySimulation", "aws_iam_principal_policy_simulation",
            "getProduct", "aws_pricing_product",
            "getSpotPrice", "aws_ec2_spot_price");

    static String resourceType(String kind) {
        return "aws_" + PREFIXED.getOrDefault(kind, "") + snakeCase(kind);
    }

    static String dataSource(String function) {
        return DATA_SOURCES.getOrDefault(function, "aws_" + snakeCase(function.substring("get".length())));
    }

    static String snakeCase(String name) {
        return name.replaceAll("(?<=[a-z0-9])([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    }

    /** A data source's answer as Pulumi hands it on. */
    static JsonNode camelCase(JsonNode value) {
        if (value.isArray()) {
            return JSON.arrayNode()
                    .addAll(value.valueStream().map(TerraformNames::camelCase).toList());
        }
        if (!value.isObject()) {
            return value;
        }
        ObjectNode renamed = JSON.objectNode();
        value.forEachEntry((name, part) -> {
            if (!part.isNull()) {
                renamed.set(name.equals("gpus") ? "gpuses" : CaseUtils.toCamelCase(name, false, '_'), camelCase(part));
            }
        });
        return renamed;
    }

    ObjectNode resource(String type, JsonNode inputs) {
        return block(schema.path("resource_schemas").required(type).get("block"), inputs);
    }

    ObjectNode query(String type, JsonNode arguments) {
        return block(schema.path("data_source_schemas").required(type).get("block"), arguments);
    }

    private static ObjectNode block(JsonNode schema, JsonNode inputs) {
        ObjectNode block = JSON.objectNode();
        inputs.forEachEntry((property, value) -> {
            String name = nameOf(property, schema.path("attributes"), schema.path("block_types"));
            JsonNode nested = schema.path("block_types").path(name).path("block");
            JsonNode elements = schema.path("attributes").path(name).at("/type/1/1");
            if (nested.isObject()) {
                (value.isArray() ? value.valueStream() : Stream.of(value))
                        .forEach(one -> block.withArray(name).add(block(nested, one)));
            } else if (elements.isObject()) {
                value.forEach(one -> block.withArray(name).add(wholeObject(elements, one)));
            } else {
                block.set(name, value);
            }
        });
        return block;
    }

    /** An object in an attribute must name every field. */
    private static ObjectNode wholeObject(JsonNode fields, JsonNode inputs) {
        ObjectNode object = JSON.objectNode();
        fields.fieldNames().forEachRemaining(object::putNull);
        inputs.forEachEntry((property, value) -> object.set(nameOf(property, fields, fields), value));
        return object;
    }

    /** Pulumi makes a plural of a list's name. */
    private static String nameOf(String property, JsonNode attributes, JsonNode blocks) {
        String name = snakeCase(property);
        return Stream.of(name, name.replaceFirst("s$", ""))
                .filter(known -> attributes.has(known) || blocks.has(known))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the provider has no property " + property));
    }
}
