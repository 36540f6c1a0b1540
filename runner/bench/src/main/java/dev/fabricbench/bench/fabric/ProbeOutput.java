package dev.fabricbench.bench.fabric;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The {@code KEY=VALUE} lines that a script printed. Slashes make the keys a tree, as in sysfs. */
public record ProbeOutput(SortedMap<String, String> entries) {
    public static ProbeOutput parse(String text) {
        SortedMap<String, String> entries = new TreeMap<>();
        text.lines()
                .map(line -> line.split("=", 2))
                .filter(parts -> parts.length == 2)
                .forEach(parts -> entries.putIfAbsent(parts[0], parts[1].strip()));
        return new ProbeOutput(Collections.unmodifiableSortedMap(entries));
    }

    public static ProbeOutput of(Map<String, String> entries) {
        return new ProbeOutput(Collections.unmodifiableSortedMap(new TreeMap<>(entries)));
    }

    public boolean has(String key) {
        return entries.containsKey(key);
    }

    public Optional<String> text(String key) {
        return Optional.ofNullable(entries.get(key)).filter(value -> !value.isEmpty());
    }

    /** Nothing for what sysfs writes where it has no number, such as -1 or {@code N/A (no PMA)}. */
    public Optional<Long> number(String key) {
        return text(key).filter(value -> value.matches("\\d{1,18}")).map(Long::valueOf);
    }

    public ProbeOutput under(String folder) {
        String prefix = folder + "/";
        SortedMap<String, String> inner = new TreeMap<>();
        entries.subMap(prefix, prefix + Character.MAX_VALUE)
                .forEach((key, value) -> inner.put(key.substring(prefix.length()), value));
        return new ProbeOutput(Collections.unmodifiableSortedMap(inner));
    }

    /** The names at the top of the tree that are numbers, in their order. */
    public List<Integer> numbers() {
        return names().stream()
                .filter(name -> name.matches("\\d{1,9}"))
                .map(Integer::valueOf)
                .toList();
    }

    /** The names at the top of the tree, with {@code mlx5_2} before {@code mlx5_10}. */
    public List<String> names() {
        return entries.keySet().stream()
                .map(key -> key.split("/", 2)[0])
                .distinct()
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
    }
}
