package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How {@code combine} merges two mappings. The second one wins. */
record Merge(boolean recursive, String listMerge) {
    private static final List<String> LIST_MERGES =
            List.of("replace", "keep", "append", "prepend", "append_rp", "prepend_rp");

    Merge {
        if (!LIST_MERGES.contains(listMerge)) {
            throw new TemplateException("list_merge must be one of " + LIST_MERGES);
        }
    }

    Map<@Nullable Object, @Nullable Object> of(Map<?, ?> low, Map<?, ?> high) {

        // Ansible does not append equal mappings' lists to each other.
        if (low.isEmpty() || Python.equal(low, high)) {
            return Containers.dictionary(high);
        }
        Map<@Nullable Object, @Nullable Object> merged = Containers.dictionary(low);
        for (Map.Entry<?, ?> entry : high.entrySet()) {
            Containers.put(merged, entry.getKey(), value(merged.get(entry.getKey()), Marker.use(entry.getValue())));
        }
        return merged;
    }

    private @Nullable Object value(@Nullable Object low, @Nullable Object high) {
        if (recursive && low instanceof Map<?, ?> lower && high instanceof Map<?, ?> higher) {
            return of(lower, higher);
        }
        if (!(low instanceof List<?> lower && high instanceof List<?> higher) || listMerge.equals("replace")) {
            return high;
        }
        List<@Nullable Object> merged = new ArrayList<>(lower);
        if (listMerge.endsWith("_rp")) {
            merged.removeIf(item -> Containers.contains(higher, item));
        }
        if (!listMerge.equals("keep")) {
            merged.addAll(listMerge.startsWith("append") ? merged.size() : 0, higher);
        }
        return merged;
    }
}
