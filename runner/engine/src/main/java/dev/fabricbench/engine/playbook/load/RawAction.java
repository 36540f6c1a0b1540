package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.KeyValues;
import dev.fabricbench.engine.yaml.UnsafeText;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The action that a task names, and its arguments as they were written.
 *
 * @param nodes the mappings that hold the arguments, which know their lines
 */
record RawAction(String action, Location location, @Nullable Object value, List<YamlNode> nodes) {
    /** Actions that are the engine's own, and no modules. */
    static final Set<String> BUILT_IN = Set.of("include_tasks", "import_tasks", "include_role", "import_role", "meta");

    private static final Set<String> COMMANDS = Set.of("command", "shell", "script", "raw");

    /** Reads {@code module: arguments}. */
    static RawAction of(YamlNode.Entry entry) {
        return new RawAction(entry.name(), entry.location(), entry.node().value(), List.of(entry.node()));
    }

    /** Reads the value of {@code action} or {@code local_action}, which starts with the module's name. */
    static RawAction ofAction(YamlNode.Entry entry) {
        if (entry.node() instanceof YamlNode.Mapping mapping) {
            Map<String, @Nullable Object> arguments = new LinkedHashMap<>(mapping.byName());
            String[] words = firstWordAndRest(arguments.remove("module"));
            arguments.putAll(parse(words[0], words[1]));
            Object nested = arguments.remove("args");
            putAll(nested instanceof String text ? KeyValues.parse(text) : nested, arguments);
            return new RawAction(words[0], entry.location(), arguments, List.of(mapping));
        }
        String[] words = firstWordAndRest(entry.node().value());
        return new RawAction(words[0], entry.location(), words[1], List.of());
    }

    static String withoutCollection(String name) {
        return name.startsWith("ansible.builtin.") || name.startsWith("ansible.legacy.")
                ? name.substring(name.lastIndexOf('.') + 1)
                : name;
    }

    RawAction withArgs(YamlNode args) {
        return new RawAction(
                action,
                location,
                value,
                Stream.concat(nodes.stream(), Stream.of(args)).toList());
    }

    /** The arguments by name, with text that is no pair under {@link KeyValues#FREE_FORM}. */
    Map<String, @Nullable Object> arguments() {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        if (nodes.size() > 1 || !(value instanceof Map)) {
            nodes.stream().reduce((first, last) -> last).ifPresent(args -> putAll(args.value(), arguments));
        }
        if (value instanceof String text) {
            arguments.putAll(parse(action, text));
        } else if (value instanceof UnsafeText unsafe) {
            if (UnsafeText.looksLikeTemplate(unsafe.text())) {
                arguments.put(KeyValues.FREE_FORM, value);
            } else {
                arguments.putAll(parse(action, unsafe.text()));
            }
        } else if (value != null && !(value instanceof Map)) {
            throw ProblemException.invalid(
                    location,
                    "the arguments of " + action + " must be a mapping or text. Quote the value if it is text.");
        }
        putAll(value, arguments);
        return arguments;
    }

    /** The entry that gives an argument, unless it was written in the short form. */
    Optional<YamlNode.Entry> entry(@Nullable String key) {
        return nodes.stream()
                .flatMap(node -> node instanceof YamlNode.Mapping mapping ? mapping.entries().stream() : Stream.empty())
                .filter(entry -> entry.name().equals(key))
                .findFirst();
    }

    Location locate(@Nullable String key) {
        return entry(key).map(YamlNode.Entry::location).orElse(location);
    }

    private static Map<String, @Nullable Object> parse(String action, String text) {
        return COMMANDS.contains(withoutCollection(action)) ? KeyValues.parseCommand(text) : KeyValues.parse(text);
    }

    private static void putAll(@Nullable Object source, Map<String, @Nullable Object> target) {
        if (source instanceof Map<?, ?> map) {
            map.forEach((key, value) -> target.put(String.valueOf(key), value));
        }
    }

    private static String[] firstWordAndRest(@Nullable Object text) {
        String[] words = Objects.toString(text, "").strip().split("\\s+", 2);
        return words.length == 2 ? words : new String[] {words[0], ""};
    }
}
