package dev.fabricbench.bench.topology;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The names under which a file may list a host, in lower case and the most exact first. */
record HostAliases(List<String> names) {
    static HostAliases of(String... given) {
        List<String> full = Stream.of(given).map(HostAliases::key).toList();
        return new HostAliases(Stream.concat(full.stream(), full.stream().map(HostAliases::withoutDomain))
                .distinct()
                .toList());
    }

    /** Looks the host up in a map whose keys come from {@link #key}. */
    <T> Optional<T> findIn(Map<String, T> byName) {
        return names.stream().map(byName::get).filter(Objects::nonNull).findFirst();
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** An IP address stays whole. */
    static String withoutDomain(String name) {
        int dot = name.indexOf('.');
        return dot < 0 || name.matches("[\\d.]+") ? name : name.substring(0, dot);
    }

    /** Adds the short form of each key, unless that could mean two hosts. */
    static <T> void addShortNames(Map<String, T> byName) {
        byName.keySet().stream().collect(groupingBy(HostAliases::withoutDomain)).forEach((shortName, full) -> {
            if (full.size() == 1) {
                byName.putIfAbsent(shortName, byName.get(full.get(0)));
            }
        });
    }
}
