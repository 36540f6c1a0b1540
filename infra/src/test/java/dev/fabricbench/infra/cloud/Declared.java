package dev.fabricbench.infra.cloud;

import static org.apache.commons.lang3.StringUtils.substringAfterLast;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.Context;
import com.pulumi.resources.ResourceArgs;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestOptions;
import com.pulumi.test.TestResult;
import com.pulumi.test.internal.PulumiTestInternal;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What a program declares under Pulumi's mocks: no engine and no state, but a fraction of a second. */
public final class Declared {
    static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, JsonNode> resources = new ConcurrentSkipListMap<>();
    private final TestResult result;

    public Declared(FakeCloud cloud, Consumer<Context> program) {
        try {
            Logger silent = Logger.getAnonymousLogger();
            silent.setLevel(Level.OFF);
            result = PulumiTestInternal.builder()
                    .mocks(mocks(cloud))
                    .standardLogger(silent)
                    .options(TestOptions.builder()
                            .projectName("fabricbench")
                            .stackName("test")
                            .build())
                    .build()
                    .runTest(program);
        } finally {
            PulumiTest.cleanup();
        }
    }

    public static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The inputs and outputs of the resources of one kind, by name. */
    public List<JsonNode> all(String kind) {
        assertThat(result.errors()).isEmpty();
        return resources.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(kind + " "))
                .map(Map.Entry::getValue)
                .toList();
    }

    public JsonNode only(String kind) {
        assertThat(all(kind)).as(kind).hasSize(1);
        return all(kind).get(0);
    }

    /** The one resource of a kind whose name ends so. */
    public JsonNode named(String kind, String ending) {
        assertThat(result.errors()).isEmpty();
        return assertThat(resources.entrySet())
                .filteredOn(entry ->
                        entry.getKey().startsWith(kind + " ") && entry.getKey().endsWith(ending))
                .singleElement()
                .actual()
                .getValue();
    }

    public String output(String name) {
        return PulumiTest.extractValue(result.throwOnError().output(name, String.class));
    }

    public JsonNode inventory() {
        return json(output("inventory")).get("all");
    }

    public String failure() {
        assertThat(result.exitCode()).isNotZero();
        return String.join("\n", result.errors());
    }

    /** Why the program stopped before it declared anything in the cloud. */
    public String refusal() {
        assertThat(resources).isEmpty();
        return failure();
    }

    private Mocks mocks(FakeCloud cloud) {
        return new Mocks() {
            @Override
            public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs declared) {
                ObjectNode resource = JSON.valueToTree(declared.inputs);
                if (!declared.type.matches("(fabricbench|pulumi):.*")) {
                    String kind = substringAfterLast(declared.type, ':');
                    cloud.deploy(kind, declared.name, resource);
                    resources.put(kind + " " + declared.name, resource);
                } else if (declared.type.startsWith("pulumi:providers:")) {
                    resource.put("id", declared.name);
                }
                Optional<String> id = Optional.ofNullable(resource.path("id").textValue());
                return CompletableFuture.completedFuture(ResourceResult.of(id, toMap(resource)));
            }

            @Override
            public CompletableFuture<Map<String, Object>> callAsync(CallArgs call) {
                return CompletableFuture.supplyAsync(
                        () -> toMap(cloud.invoke(substringAfterLast(call.token, ':'), JSON.valueToTree(call.args))));
            }
        };
    }

    static Map<String, Object> toMap(Object value) {
        return JSON.convertValue(value, new TypeReference<>() {});
    }
}
