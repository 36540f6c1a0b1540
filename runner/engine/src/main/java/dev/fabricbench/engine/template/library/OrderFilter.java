package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Filters that compare the items of a list with each other. They ignore case unless told otherwise. */
enum OrderFilter implements Builtin {
    SORT("reverse? case_sensitive? attribute?"),
    DICTSORT("case_sensitive? by? reverse?"),
    MIN("case_sensitive? attribute?"),
    MAX("case_sensitive? attribute?"),
    UNIQUE("case_sensitive? attribute?"),
    // Ansible takes the default, but fails on a missing attribute before it can apply.
    GROUPBY("attribute default? case_sensitive?");

    private record Keyed(@Nullable Object key, @Nullable Object item) implements Comparable<Keyed> {
        @Override
        public int compareTo(Keyed other) {
            return Comparison.order(key, other.key);
        }
    }

    private final String signature;

    OrderFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        if (!List.of("key", "value").contains(call.text("by", "key"))) {
            throw new TemplateException("it sorts by 'key' or by 'value'");
        }
        List<Keyed> items = new ArrayList<>();
        for (Object item : this == DICTSORT ? Containers.pairs(Containers.mapping(call.subject())) : call.items()) {
            items.add(new Keyed(key(item, call), item));
        }
        return switch (this) {
            case SORT, DICTSORT -> {
                items.sort(call.flag("reverse") ? Collections.reverseOrder() : null);
                yield withoutKeys(items);
            }
            case MIN, MAX ->
                items.isEmpty()
                        ? Marker.undefined("No aggregated item, sequence was empty.")
                        : (this == MIN ? Collections.min(items) : Collections.max(items)).item();
            case UNIQUE -> unique(items, call);
            case GROUPBY -> groups(items, call);
        };
    }

    private @Nullable Object key(@Nullable Object item, Call call) {
        if (this == DICTSORT) {
            return folded(AttributeAccess.item(item, call.text("by", "key").equals("key") ? 0L : 1L), call);
        }
        if (this != SORT) {
            return folded(attribute(item, call.get("attribute")), call);
        }
        List<@Nullable Object> keys = new ArrayList<>();
        for (Object path : call.get("attribute") instanceof String paths
                ? Texts.split(paths, ",", -1)
                : Collections.singletonList(call.get("attribute"))) {
            keys.add(folded(attribute(item, path), call));
        }
        return keys;
    }

    private static @Nullable Object attribute(@Nullable Object item, @Nullable Object path) {
        return Marker.use(AttributeAccess.path(item, path));
    }

    private static @Nullable Object folded(@Nullable Object key, Call call) {
        return key instanceof String text && !call.flag("case_sensitive") ? text.toLowerCase(Locale.ROOT) : key;
    }

    private static List<@Nullable Object> withoutKeys(List<Keyed> keyed) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Keyed each : keyed) {
            items.add(each.item());
        }
        return items;
    }

    private static List<@Nullable Object> unique(List<Keyed> keyed, Call call) {
        boolean hashable = keyed.stream().allMatch(each -> Containers.isHashable(each.key()));
        if (!hashable && (call.flag("attribute") || Boolean.FALSE.equals(call.get("case_sensitive")))) {
            throw new TemplateException("lists and dicts cannot be told apart by an attribute or without case");
        }
        Set<@Nullable Object> seen = new HashSet<>();
        List<@Nullable Object> items = new ArrayList<>();
        for (Keyed each : keyed) {
            if (seen.add(Containers.identity(hashable ? each.key() : each.item()))) {
                items.add(each.item());
            }
        }
        return items;
    }

    private static List<Object> groups(List<Keyed> keyed, Call call) {
        Collections.sort(keyed);
        List<Object> groups = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= keyed.size(); end++) {
            if (end == keyed.size()
                    || !Python.equal(keyed.get(start).key(), keyed.get(end).key())) {
                Object grouper = attribute(keyed.get(start).item(), call.get("attribute"));
                groups.add(new Tuple(
                        Arrays.asList(grouper, withoutKeys(keyed.subList(start, end))), List.of("grouper", "list")));
                start = end;
            }
        }
        return groups;
    }
}
