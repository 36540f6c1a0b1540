package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.engine.template.python.Python;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The methods of Python's list. They change the template's own copy, never a variable. */
enum ListMethod implements Builtin {
    APPEND("item"),
    EXTEND("items"),
    INSERT("index item"),
    POP("index?"),
    REMOVE("item"),
    CLEAR(""),
    REVERSE(""),
    SORT("* reverse?"),
    COPY(""),
    INDEX("item"),
    COUNT("item");

    private final String signature;

    ListMethod(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        @SuppressWarnings("unchecked") // Templates only ever see lists that they may put anything in.
        List<@Nullable Object> list = (List<@Nullable Object>) Objects.requireNonNull(call.subject());
        switch (this) {
            case APPEND -> list.add(call.get("item"));
            case EXTEND -> list.addAll(Containers.items(call.get("items")));
            case INSERT ->
                list.add(
                        (int) Containers.length(Containers.slice(list, null, call.get("index"), null)),
                        call.get("item"));
            case REMOVE -> list.remove(indexOf(list, call));
            case CLEAR -> list.clear();
            case REVERSE -> Collections.reverse(list);
            case SORT -> sort(list, call);
            case POP -> {
                return pop(list, call.integer("index", -1));
            }
            case COPY -> {
                return new ArrayList<>(list);
            }
            case INDEX -> {
                return (long) indexOf(list, call);
            }
            case COUNT -> {
                return list.stream()
                        .filter(item -> Python.equal(item, call.get("item")))
                        .count();
            }
        }
        EvaluationLimits.items(list.size());
        return null;
    }

    private static void sort(List<@Nullable Object> list, Call call) {
        if (!call.rest().isEmpty()) {
            throw new TemplateException("its argument needs a name: reverse=true");
        }
        list.sort(call.flag("reverse") ? (a, b) -> Comparison.order(b, a) : Comparison::order);
    }

    private static @Nullable Object pop(List<@Nullable Object> list, int index) {
        if (index >= list.size() || index < -list.size()) {
            throw new TemplateException("the list has no item " + index);
        }
        return list.remove(Math.floorMod(index, list.size()));
    }

    private static int indexOf(List<@Nullable Object> list, Call call) {
        int index = Containers.indexOf(list, call.get("item"));
        if (index < 0) {
            throw new TemplateException("the item is not in the list");
        }
        return index;
    }
}
