package dev.fabricbench.bench.parse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A JSON object among the lines of a tool's output.
 *
 * @param line the one that it starts on
 * @param value missing if it was cut off
 */
public record JsonText(int line, JsonNode value) {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** The objects that begin at the start of a line. */
    public static List<JsonText> in(ToolOutput output) {
        List<String> lines = output.all();
        if (lines.stream().noneMatch(JsonText::opens)) {
            return List.of();
        }
        char[] text = String.join("\n", lines).toCharArray();
        List<JsonText> found = new ArrayList<>();
        int offset = 0;
        int next = 0;
        for (int line = 0; line < lines.size(); line++) {
            if (line >= next && opens(lines.get(line))) {
                next = line + read(text, offset, line, found);
            }
            offset += lines.get(line).length() + 1;
        }
        return found;
    }

    public boolean isWhole() {
        return !value.isMissingNode();
    }

    private static boolean opens(String line) {
        return line.equals("{") || line.startsWith("{\"") || line.startsWith("{ ");
    }

    /** Adds the object at the offset, and returns how many lines it took. The next may begin where one broke off. */
    private static int read(char[] text, int offset, int line, List<JsonText> found) {
        try (JsonParser parser = MAPPER.createParser(text, offset, text.length - offset)) {
            try {
                found.add(new JsonText(line, MAPPER.readTree(parser)));
                return parser.currentLocation().getLineNr();
            } catch (JsonProcessingException cutOff) {
                found.add(new JsonText(line, MissingNode.getInstance()));
                return parser.currentLocation().getLineNr() - 1;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
