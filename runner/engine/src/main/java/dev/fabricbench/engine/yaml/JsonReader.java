package dev.fabricbench.engine.yaml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.fabricbench.engine.yaml.YamlNode.Entry;
import dev.fabricbench.engine.yaml.YamlNode.Scalar;
import dev.fabricbench.engine.yaml.YamlNode.Sequence;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JSON into the same nodes as YAML, under the same limits. */
public final class JsonReader {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final JsonParser tokens;
    private final String source;
    private int values;

    private JsonReader(JsonParser tokens, String source) {
        this.tokens = tokens;
        this.source = source;
    }

    /** Parses text that holds exactly one JSON value, or throws a {@link ProblemException}. */
    public static YamlNode parse(String text, String source) {
        try (JsonParser tokens = FACTORY.createParser(text)) {
            JsonReader reader = new JsonReader(tokens, source);
            if (tokens.nextToken() == null) {
                throw ProblemException.invalid(Location.of(source), "invalid JSON: the text is empty.");
            }
            YamlNode node = reader.node(0);
            if (tokens.nextToken() != null) {
                throw ProblemException.invalid(reader.location(), "invalid JSON: more text follows the value.");
            }
            return node;
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw ProblemException.invalid(
                    new Location(source, line),
                    "invalid JSON: " + e.getOriginalMessage().replaceFirst("token '[^']*'", "word"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private YamlNode node(int depth) throws IOException {
        Location location = location();
        Composer.checkLimits(++values, depth, location);
        return switch (tokens.currentToken()) {
            case START_ARRAY -> array(depth + 1, location);
            case START_OBJECT -> object(depth + 1, location);
            default -> new Scalar(scalar(), tokens.getText(), location);
        };
    }

    private @Nullable Object scalar() throws IOException {
        return switch (tokens.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> tokens.getBooleanValue();
            case VALUE_NUMBER_INT -> Scalars.narrow(tokens.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> tokens.getDoubleValue();
            default -> tokens.getText();
        };
    }

    private YamlNode array(int depth, Location location) throws IOException {
        List<YamlNode> items = new ArrayList<>();
        while (tokens.nextToken() != JsonToken.END_ARRAY) {
            items.add(node(depth));
        }
        return new Sequence(List.copyOf(items), location);
    }

    private YamlNode object(int depth, Location location) throws IOException {
        List<Entry> entries = new ArrayList<>();
        while (tokens.nextToken() != JsonToken.END_OBJECT) {
            Scalar key = new Scalar(tokens.getText(), tokens.getText(), location());
            tokens.nextToken();
            entries.add(new Entry(key, node(depth)));
        }
        return Composer.lastOfEachKey(entries, location);
    }

    private Location location() {
        return new Location(source, tokens.currentTokenLocation().getLineNr());
    }
}
