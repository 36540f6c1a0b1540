package dev.fabricbench.engine.playbook;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keywords in force at one place, each with its unrendered values from the play's inwards. */
public final class Keywords {
    public static final Keywords NONE = new Keywords(Map.of());

    private final Map<Keyword, List<Object>> values;

    private Keywords(Map<Keyword, List<Object>> values) {
        this.values = values;
    }

    public Keywords with(Keyword keyword, Object value) {
        Map<Keyword, List<Object>> more = new EnumMap<>(Keyword.class);
        more.putAll(values);
        List<Object> stacked = new ArrayList<>(all(keyword));
        stacked.add(value);
        more.put(keyword, List.copyOf(stacked));
        return new Keywords(more);
    }

    public Keywords with(Map<Keyword, Object> more) {
        Keywords all = this;
        for (Map.Entry<Keyword, Object> entry : more.entrySet()) {
            all = all.with(entry.getKey(), entry.getValue());
        }
        return all;
    }

    public boolean has(Keyword keyword) {
        return values.containsKey(keyword);
    }

    /** The value at every level that gives one, the outermost first. */
    public List<Object> all(Keyword keyword) {
        return values.getOrDefault(keyword, List.of());
    }

    /** The value nearest to the task, unrendered. */
    public Optional<Object> innermost(Keyword keyword) {
        List<Object> levels = all(keyword);
        return levels.isEmpty() ? Optional.empty() : Optional.of(levels.get(levels.size() - 1));
    }

    /** As {@link #all}, for keywords that add up and may be a list at each level. */
    public List<Object> flattened(Keyword keyword) {
        return flatten(all(keyword));
    }

    /** The items of a list and of the lists in it, or the value alone. Nulls are left out. */
    public static List<Object> flatten(@Nullable Object value) {
        if (!(value instanceof List<?> list)) {
            return value == null ? List.of() : List.of(value);
        }
        List<Object> items = new ArrayList<>();
        for (Object item : list) {
            items.addAll(flatten(item));
        }
        return items;
    }
}
