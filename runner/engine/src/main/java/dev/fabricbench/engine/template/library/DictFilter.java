package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Filters that merge, convert or read mappings. */
public enum DictFilter implements Builtin {
    COMBINE("* recursive? list_merge?"),
    ITEMS(""),
    DICT2ITEMS("key_name? value_name?"),
    ITEMS2DICT("key_name? value_name?"),
    EXTRACT("container morekeys?"),
    SUBELEMENTS("subelements skip_missing?"),
    REKEY_ON_MEMBER("key duplicates?");

    private final String signature;

    DictFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        Object keyName = call.get("key_name", "key");
        Object valueName = call.get("value_name", "value");
        return switch (this) {
            case COMBINE -> combine(call);
            case ITEMS -> Containers.pairs(Containers.mapping(call.subject()));
            case DICT2ITEMS -> toItems(Containers.mapping(call.subject()), keyName, valueName);
            case ITEMS2DICT -> fromItems(call.subject(), keyName, valueName);
            case EXTRACT -> extract(call);
            case SUBELEMENTS -> subelements(call);
            case REKEY_ON_MEMBER -> rekey(call);
        };
    }

    public static List<@Nullable Object> toItems(
            Map<?, ?> entries, @Nullable Object keyName, @Nullable Object valueName) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            Map<@Nullable Object, @Nullable Object> item = new LinkedHashMap<>();
            item.put(keyName, entry.getKey());
            item.put(valueName, Marker.use(entry.getValue()));
            items.add(item);
        }
        return items;
    }

    /** Gives the list at the end of a path of keys. */
    public static List<@Nullable Object> listAt(@Nullable Object element, List<?> path, boolean skipMissing) {
        Object value = element;
        for (Object key : path) {
            if (skipMissing && !Containers.mapping(value).containsKey(key)) {
                return List.of();
            }
            value = member(value, key);
        }
        if (!(value instanceof List)) {
            throw Python.expected("a list under " + Python.repr(path), value);
        }
        return Containers.items(value);
    }

    /** Gives a list's items or a mapping's values. */
    public static List<@Nullable Object> elements(@Nullable Object container) {
        if (container instanceof String) {
            throw Python.expected("a list or a dict", container);
        }
        return Containers.items(container instanceof Map<?, ?> entries ? new ArrayList<>(entries.values()) : container);
    }

    private static @Nullable Object combine(Call call) {
        List<@Nullable Object> terms = new ArrayList<>(call.rest());
        terms.add(0, call.subject());
        List<@Nullable Object> mappings = ListFilter.flatten(terms, 1, true);
        Merge merge = new Merge(call.flag("recursive"), call.text("list_merge", "replace"));
        Object result = mappings.isEmpty() ? new LinkedHashMap<>() : mappings.get(mappings.size() - 1);
        for (int i = mappings.size() - 2; i >= 0; i--) {
            result = merge.of(Containers.mapping(mappings.get(i)), Containers.mapping(result));
        }
        return result;
    }

    private static Object fromItems(@Nullable Object items, @Nullable Object keyName, @Nullable Object valueName) {
        if (!(items instanceof List)) {
            throw Python.expected("a list", items);
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Object item : Containers.items(items)) {
            Containers.put(entries, member(item, keyName), member(item, valueName));
        }
        return entries;
    }

    private static @Nullable Object extract(Call call) {
        Object value = AttributeAccess.item(call.get("container"), call.subject());
        Object more = call.get("morekeys");
        for (Object key : more instanceof List<?> keys ? keys : more == null ? List.of() : List.of(more)) {
            value = AttributeAccess.item(value, key);
        }
        return value;
    }

    private static Object subelements(Call call) {
        List<?> path =
                call.get("subelements") instanceof List<?> keys ? keys : Texts.split(call.text("subelements"), ".", -1);
        List<Object> pairs = new ArrayList<>();
        for (Object element : elements(call.subject())) {
            for (Object subelement : listAt(element, path, call.flag("skip_missing"))) {
                pairs.add(Tuple.pair(element, subelement));
            }
        }
        return pairs;
    }

    private static Object rekey(Call call) {
        String duplicates = call.text("duplicates", "error");
        if (!duplicates.equals("error") && !duplicates.equals("overwrite")) {
            throw new TemplateException("duplicates must be error or overwrite");
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Object element : elements(call.subject())) {
            Object key = Containers.keyIn(entries, member(Containers.mapping(element), call.get("key")));
            if (entries.put(key, element) != null && duplicates.equals("error")) {
                throw new TemplateException("the key " + Python.repr(key) + " is not unique");
            }
        }
        return entries;
    }

    private static @Nullable Object member(@Nullable Object owner, @Nullable Object key) {
        if (owner instanceof List<?> items && key instanceof Long index && index >= 0 && index < items.size()) {
            return items.get(index.intValue());
        }
        if (!Containers.mapping(owner).containsKey(key)) {
            throw new TemplateException("an item has no key " + Python.repr(key));
        }
        return Marker.use(Containers.mapping(owner).get(key));
    }
}
