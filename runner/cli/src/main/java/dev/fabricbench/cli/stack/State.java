package dev.fabricbench.cli.stack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * What Pulumi's state says that a stack holds.
 *
 * @param resources those that exist in a cloud or on this machine, without Pulumi's own bookkeeping
 * @param pending operations that have begun and not ended: another run's, or those of one that was killed
 */
public record State(List<String> resources, List<String> pending, Outputs outputs) {
    /** Reads what {@code pulumi stack export} prints. */
    static State of(JsonNode export, StackName name) {
        List<JsonNode> all = export.at("/deployment/resources").valueStream().toList();
        String outputs = all.stream()
                .filter(resource ->
                        resource.path("type").asText().equals("pulumi:pulumi:Stack") && resource.has("outputs"))
                .map(stack -> stack.get("outputs").toString())
                .findFirst()
                .orElse("{}");
        return new State(
                all.stream().filter(State::isReal).map(State::describe).toList(),
                export.at("/deployment/pending_operations")
                        .valueStream()
                        .filter(operation -> isReal(operation.path("resource")))
                        .map(operation -> operation.path("type").asText() + " " + describe(operation.path("resource")))
                        .toList(),
                Outputs.parse(outputs, name.toString(), name.option()));
    }

    public boolean isEmpty() {
        return resources.isEmpty() && pending.isEmpty();
    }

    private static boolean isReal(JsonNode resource) {
        return resource.path("custom").asBoolean()
                && !resource.path("external").asBoolean()
                && !resource.path("type").asText().startsWith("pulumi:");
    }

    private static String describe(JsonNode resource) {
        String urn = resource.path("urn").asText();
        String id = resource.path("id").asText();
        return resource.path("type").asText() + " " + urn.substring(urn.lastIndexOf("::") + 2)
                + (id.isEmpty() ? "" : " (" + id + ")");
    }
}
