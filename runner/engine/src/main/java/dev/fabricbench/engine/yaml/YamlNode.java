package dev.fabricbench.engine.yaml;

import dev.fabricbench.remote.problem.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value in a YAML file, with its place. */
public sealed interface YamlNode {
    Location location();

    /** Gives null, Boolean, Long, BigInteger, Double, String, {@link UnsafeText}, or an unmodifiable List or Map. */
    @Nullable
    Object value();

    /**
     * A single value.
     *
     * @param text the value as it was written, such as {@code 0644} for 420
     */
    record Scalar(@Nullable Object value, String text, Location location) implements YamlNode {}

    record Sequence(List<YamlNode> items, Location location) implements YamlNode {
        @Override
        public List<@Nullable Object> value() {
            List<@Nullable Object> values = new ArrayList<>(items.size());
            for (YamlNode item : items) {
                values.add(item.value());
            }
            return Collections.unmodifiableList(values);
        }
    }

    /** A mapping with its merge keys applied, and each key once. */
    record Mapping(List<Entry> entries, Location location) implements YamlNode {
        public Optional<YamlNode> get(String name) {
            for (Entry entry : entries) {
                if (entry.name().equals(name)) {
                    return Optional.of(entry.node());
                }
            }
            return Optional.empty();
        }

        /** Keeps the type of each key: {@code 1: a} has a number as its key. */
        @Override
        public Map<@Nullable Object, @Nullable Object> value() {
            Map<@Nullable Object, @Nullable Object> values = new LinkedHashMap<>();
            for (Entry entry : entries) {
                values.put(entry.key().value(), entry.node().value());
            }
            return Collections.unmodifiableMap(values);
        }

        /** Gives the values by the text of their keys, as variables and options are named. */
        public Map<String, @Nullable Object> byName() {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            for (Entry entry : entries) {
                values.put(entry.name(), entry.node().value());
            }
            return Collections.unmodifiableMap(values);
        }
    }

    record Entry(Scalar key, YamlNode node) {
        public String name() {
            return key.text();
        }

        public Location location() {
            return key.location();
        }
    }
}
