package dev.fabricbench.engine.yaml;

import dev.fabricbench.engine.yaml.YamlNode.Entry;
import dev.fabricbench.engine.yaml.YamlNode.Mapping;
import dev.fabricbench.engine.yaml.YamlNode.Scalar;
import dev.fabricbench.engine.yaml.YamlNode.Sequence;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds nodes from SnakeYAML's events: tags, aliases, merge keys, and the limits on all three. */
final class Composer {
    static final String QUOTE_TEMPLATES = "A value that starts with {{ needs quotes around all of it: \"{{ name }}\".";
    private static final String STANDARD_TAG = "tag:yaml.org,2002:";
    private static final String UNSAFE = "!unsafe";

    private record Anchored(YamlNode node, int values, long characters, int height) {}

    private final Parser events;
    private final String source;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;
    private long characters;
    private int deepest;

    Composer(String text, String source) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(TextFiles.MAX_BYTES);
        this.events = new ParserImpl(new StreamReader(text), options);
        this.source = source;
    }

    static ProblemException vault(Location location) {
        return ProblemException.invalid(
                location,
                "Ansible Vault is not supported. Decrypt the secret with ansible-vault, and pass it with -e @FILE.");
    }

    List<YamlNode> documents() {
        List<YamlNode> documents = new ArrayList<>();
        events.getEvent();
        while (events.getEvent().is(Event.ID.DocumentStart)) {
            documents.add(node(0, false));
            events.getEvent();
            anchors.clear();
        }
        return documents;
    }

    private YamlNode node(int depth, boolean unsafe) {
        NodeEvent event = (NodeEvent) events.getEvent();
        Location location = new Location(source, event.getStartMark().getLine() + 1);
        if (event instanceof AliasEvent) {
            return alias(event.getAnchor(), depth, location);
        }
        int valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth;
        count(1, event instanceof ScalarEvent text ? text.getValue().length() : 0, depth, location);
        YamlNode node = event instanceof ScalarEvent scalar
                ? scalar(scalar, unsafe, location)
                : collection((CollectionStartEvent) event, depth + 1, unsafe, location);
        if (event.getAnchor() != null) {
            anchors.put(
                    event.getAnchor(),
                    new Anchored(node, values - valuesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private YamlNode alias(String name, int depth, Location location) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw ProblemException.invalid(
                    location,
                    "the alias *" + name + " has no complete anchor &" + name
                            + " before it. Quote text that starts with *.");
        }
        count(anchored.values(), anchored.characters(), depth + anchored.height(), location);
        return anchored.node();
    }

    private void count(int addedValues, long addedCharacters, int depth, Location location) {
        values += addedValues;
        characters += addedCharacters;
        if (characters > Yaml.MAX_CHARACTERS) {
            throw ProblemException.invalid(
                    location,
                    "the file holds more than the limit of " + Yaml.MAX_CHARACTERS
                            + " characters, with aliases expanded.");
        }
        deepest = Math.max(deepest, depth);
        checkLimits(values, depth, location);
    }

    static void checkLimits(int values, int depth, Location location) {
        if (values > Yaml.MAX_VALUES) {
            throw ProblemException.invalid(
                    location,
                    "the file holds more than the limit of " + Yaml.MAX_VALUES + " values, with aliases expanded.");
        }
        if (depth > Yaml.MAX_DEPTH) {
            throw ProblemException.invalid(
                    location, "values are nested deeper than the limit of " + Yaml.MAX_DEPTH + ".");
        }
    }

    private static Scalar scalar(ScalarEvent event, boolean unsafe, Location location) {
        String text = event.getValue();
        String tag = event.getTag();
        if (event.isPlain() && Yaml.MISPLACED_NO_BREAK_SPACE.matcher(text).lookingAt()) {
            throw Yaml.noBreakSpace(location);
        }
        Object value;
        if (tag == null) {
            value = event.isPlain() ? Scalars.resolve(text) : text;
        } else {
            value = tagged(tag, text, location);
        }
        if ((unsafe || UNSAFE.equals(tag)) && (value instanceof String || UnsafeText.looksLikeTemplate(text))) {
            value = new UnsafeText(text);
        }
        return new Scalar(value, text, location);
    }

    private static @Nullable Object tagged(String tag, String text, Location location) {
        Object value = Scalars.resolve(text);
        return switch (tag) {
            case UNSAFE, "!" -> value;
            case STANDARD_TAG + "str" -> text;
            case STANDARD_TAG + "null" -> null;
            case STANDARD_TAG + "bool" -> require(value instanceof Boolean, value, location);
            case STANDARD_TAG + "int" -> require(value instanceof Long || value instanceof BigInteger, value, location);
            case STANDARD_TAG + "float" ->
                value instanceof Number number ? (Object) number.doubleValue() : require(false, value, location);
            default -> throw unsupported(tag, location);
        };
    }

    private static @Nullable Object require(boolean fits, @Nullable Object value, Location location) {
        if (!fits) {
            throw ProblemException.invalid(location, "'" + value + "' does not have the type that its tag names.");
        }
        return value;
    }

    private static ProblemException unsupported(String tag, Location location) {
        return tag.startsWith("!vault")
                ? vault(location)
                : ProblemException.invalid(
                        location,
                        "the YAML tag " + tag.replace(STANDARD_TAG, "!!")
                                + " is not supported. Quote text that starts with !.");
    }

    private YamlNode collection(CollectionStartEvent event, int depth, boolean insideUnsafe, Location location) {
        String tag = event.getTag();
        boolean isMapping = event.is(Event.ID.MappingStart);
        if (tag != null && !tag.equals(UNSAFE) && !tag.equals(STANDARD_TAG + (isMapping ? "map" : "seq"))) {
            throw unsupported(tag, location);
        }
        boolean unsafe = insideUnsafe || UNSAFE.equals(tag);
        YamlNode node = isMapping ? mapping(depth, unsafe, location) : sequence(depth, unsafe, location);
        events.getEvent();
        return node;
    }

    private Sequence sequence(int depth, boolean unsafe, Location location) {
        List<YamlNode> items = new ArrayList<>();
        while (!events.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth, unsafe));
        }
        return new Sequence(List.copyOf(items), location);
    }

    private Mapping mapping(int depth, boolean unsafe, Location location) {
        List<Entry> merged = new ArrayList<>();
        List<Entry> own = new ArrayList<>();
        while (!events.checkEvent(Event.ID.MappingEnd)) {
            boolean merges = events.peekEvent() instanceof ScalarEvent next
                    && next.isPlain()
                    && next.getValue().equals("<<");
            YamlNode key = node(depth, false);
            if (!(key instanceof Scalar name)) {
                throw ProblemException.invalid(
                        key.location(), "a key cannot be a list or a mapping. " + QUOTE_TEMPLATES);
            }
            YamlNode value = node(depth, unsafe);
            if (merges) {
                merge(value, merged);
            } else {
                own.add(new Entry(name, value));
            }
        }
        merged.addAll(own);
        return lastOfEachKey(merged, location);
    }

    static Mapping lastOfEachKey(List<Entry> entries, Location location) {
        Map<@Nullable Object, Entry> byKey = new LinkedHashMap<>();
        for (Entry entry : entries) {
            byKey.put(entry.key().value(), entry);
        }
        return new Mapping(List.copyOf(byKey.values()), location);
    }

    /** In a list of mappings to merge the first one wins, so it is added last. */
    private static void merge(YamlNode value, List<Entry> into) {
        List<YamlNode> sources = value instanceof Sequence sequence ? sequence.items() : List.of(value);
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (!(sources.get(i) instanceof Mapping mapping)) {
                throw ProblemException.invalid(
                        value.location(), "the merge key << needs a mapping or a list of mappings.");
            }
            into.addAll(mapping.entries());
        }
    }
}
