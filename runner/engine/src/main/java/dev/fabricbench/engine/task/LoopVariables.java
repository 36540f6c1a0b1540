package dev.fabricbench.engine.task;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.variables.KeywordValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The variables that {@code loop_control} asks for at each item. */
record LoopVariables(
        List<@Nullable Object> items, String name, Optional<String> indexName, boolean extended, boolean withAllItems) {
    static LoopVariables of(KeywordValues control, List<@Nullable Object> items) {
        return new LoopVariables(
                items,
                control.text(Keyword.LOOP_VAR).orElse("item"),
                control.text(Keyword.INDEX_VAR),
                control.flag(Keyword.EXTENDED, false),
                control.flag(Keyword.EXTENDED_ALLITEMS, true));
    }

    Map<String, @Nullable Object> at(int index) {
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        variables.put(name, items.get(index));
        variables.put("ansible_loop_var", name);
        indexName.ifPresent(variable -> {
            variables.put(variable, (long) index);
            variables.put("ansible_index_var", variable);
        });
        if (extended) {
            variables.put("ansible_loop", position(index));
        }
        return variables;
    }

    private Map<String, @Nullable Object> position(int index) {
        long length = items.size();
        Map<String, @Nullable Object> position = new LinkedHashMap<>();
        position.put("index", index + 1L);
        position.put("index0", (long) index);
        position.put("first", index == 0);
        position.put("last", index + 1 == length);
        position.put("length", length);
        position.put("revindex", length - index);
        position.put("revindex0", length - index - 1);
        if (withAllItems) {
            position.put("allitems", items);
        }
        if (index + 1 < length) {
            position.put("nextitem", items.get(index + 1));
        }
        if (index > 0) {
            position.put("previtem", items.get(index - 1));
        }
        return position;
    }
}
