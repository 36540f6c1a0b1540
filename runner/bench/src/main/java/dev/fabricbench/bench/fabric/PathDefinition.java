package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path as a playbook asks for it, before the nodes' devices are known.
 *
 * @param devices in place of those that the base would choose, unless empty
 * @param environment settings that add to those for the libraries, or replace them
 */
public record PathDefinition(String name, Base base, List<String> devices, Map<String, String> environment) {
    private static final List<String> KEYS = List.of("name", "transport", "devices", "environment");
    private static final String EXAMPLE = "{name: rail1, transport: rdma, devices: [mlx5_1]}";

    /** The built-in paths, on which every other is based. */
    public enum Base {
        RDMA("rdma", "srd"),
        FABRIC_TCP("fabric-tcp"),
        TCP("tcp"),
        TCP_TUNED("tcp-tuned");

        private final String label;
        private final String alias;

        Base(String label) {
            this(label, label);
        }

        Base(String label, String alias) {
            this.label = label;
            this.alias = alias;
        }

        static Optional<Base> named(String name) {
            return Stream.of(values())
                    .filter(base -> base.label.equals(name) || base.alias.equals(name))
                    .findFirst();
        }

        static List<String> names() {
            return Stream.of(values())
                    .flatMap(base -> Stream.of(base.label, base.alias))
                    .distinct()
                    .toList();
        }
    }

    public static PathDefinition of(Base base) {
        return new PathDefinition(base.label, base, List.of(), Map.of());
    }

    /**
     * Reads the option {@code paths}.
     *
     * @param option a list of names and definitions, or names with commas between them
     * @param defined a list of definitions that the option may name
     */
    public static List<PathDefinition> parse(@Nullable Object option, @Nullable Object defined) {
        Problems problems = new Problems();
        Map<String, PathDefinition> byName = new LinkedHashMap<>();
        Base.names()
                .forEach(name -> byName.put(
                        name, new PathDefinition(name, Base.named(name).orElseThrow(), List.of(), Map.of())));
        items(defined)
                .forEach(item ->
                        problems.attempt(() -> read(item, byName)).ifPresent(path -> byName.put(path.name, path)));
        Map<String, PathDefinition> paths = new LinkedHashMap<>();
        for (Object item : items(option)) {
            problems.attempt(() -> read(item, byName))
                    .filter(path -> paths.put(path.name, path) != null)
                    .ifPresent(path -> problems.add(null, "paths: '" + path.name + "' is listed twice."));
        }
        problems.throwIfAny(ProblemException.Category.FAILED);
        return List.copyOf(paths.values());
    }

    private static PathDefinition read(@Nullable Object item, Map<String, PathDefinition> byName) {
        if (item instanceof Map<?, ?> mapping) {
            return read(mapping);
        }
        String name = String.valueOf(item);
        return Optional.ofNullable(byName.get(name))
                .orElseThrow(() -> mistake(Suggestions.unknown("path", name, byName.keySet()) + " The paths are "
                        + String.join(", ", byName.keySet()) + "."));
    }

    private static PathDefinition read(Map<?, ?> mapping) {
        mapping.keySet().stream()
                .map(String::valueOf)
                .filter(key -> !KEYS.contains(key))
                .findFirst()
                .ifPresent(key -> {
                    throw mistake(Suggestions.unknown("key", key, KEYS));
                });
        if (!(mapping.get("name") instanceof String name) || !(mapping.get("transport") instanceof String transport)) {
            throw mistake("a path of your own needs a name and a transport, as in " + EXAMPLE + ".");
        }
        Base base = Base.named(transport)
                .orElseThrow(() -> mistake(Suggestions.unknown("transport", transport, Base.names())));
        List<String> devices =
                items(mapping.get("devices")).stream().map(String::valueOf).toList();
        return new PathDefinition(name, base, devices, environment(name, mapping.get("environment")));
    }

    private static Map<String, String> environment(String path, @Nullable Object option) {
        if (option == null) {
            return Map.of();
        }
        if (!(option instanceof Map<?, ?> variables)
                || !variables.keySet().stream()
                        .allMatch(name -> String.valueOf(name).matches("[A-Za-z_]\\w*"))) {
            throw mistake("the environment of '" + path + "' must map the names of variables to their values.");
        }
        Map<String, String> environment = new TreeMap<>();
        variables.forEach((name, value) -> environment.put(String.valueOf(name), Objects.toString(value, "")));
        return Collections.unmodifiableMap(environment);
    }

    private static List<?> items(@Nullable Object option) {
        if (option instanceof String text) {
            return Stream.of(text.split(","))
                    .map(String::strip)
                    .filter(item -> !item.isEmpty())
                    .toList();
        }
        return option instanceof List<?> list ? list : Stream.ofNullable(option).toList();
    }

    private static ProblemException mistake(String message) {
        return ProblemException.failed("paths: " + message);
    }

    public Transport.Kind transport() {
        return base == Base.RDMA ? Transport.Kind.RDMA : Transport.Kind.TCP;
    }
}
