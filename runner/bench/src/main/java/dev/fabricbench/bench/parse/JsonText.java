package dev.fabricbench.bench.parse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.results.store.Json;
import java.util.Optional;

/** JSON in a tool's output, which may have been cut off. */
final class JsonText {
    private JsonText() {}

    /** The object that the text starts with, if it is whole. */
    static Optional<JsonNode> read(String text) {
        try {
            return Optional.of(Json.MAPPER.readTree(text)).filter(JsonNode::isObject);
        } catch (JsonProcessingException cutOff) {
            return Optional.empty();
        }
    }
}
