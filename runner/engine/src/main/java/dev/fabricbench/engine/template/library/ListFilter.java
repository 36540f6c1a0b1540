package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Operator;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.PythonRandom;
import dev.fabricbench.engine.template.python.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Filters that measure, cut or reshape a list. */
public enum ListFilter implements Builtin {
    LIST(""),
    LENGTH(""),
    FIRST(""),
    LAST(""),
    REVERSE(""),
    JOIN("d? attribute?"),
    SUM("attribute? start?"),
    FLATTEN("levels?? skip_nulls?"),
    BATCH("linecount fill_with?"),
    SLICE("slices fill_with?"),
    RANDOM("start? step? seed?"),
    SHUFFLE("seed?");

    private final String signature;

    ListFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        return switch (this) {
            case LIST -> call.items();
            case LENGTH -> Containers.length(call.subject());
            case FIRST, LAST -> edge(call.subject() instanceof List<?> items ? items : call.items());
            case REVERSE ->
                call.subject() instanceof String text
                        ? Texts.reverse(text)
                        : Containers.slice(call.items(), null, null, -1L);
            case JOIN -> Texts.join(Python.str(call.get("d", "")), attributes(call));
            case SUM -> sum(attributes(call), call.get("start", 0L));
            case FLATTEN ->
                flatten(call.items(), call.integer("levels", Integer.MAX_VALUE), call.flag("skip_nulls", true));
            case BATCH -> batches(call.items(), positive(call, "linecount"), call.get("fill_with"));
            case SLICE -> slices(call.items(), positive(call, "slices"), call.get("fill_with"));
            case RANDOM -> random(call);
            case SHUFFLE -> {
                List<@Nullable Object> items = call.items();
                new PythonRandom(call.flag("seed") ? call.get("seed") : null).shuffle(items);
                yield items;
            }
        };
    }

    public static List<@Nullable Object> flatten(List<@Nullable Object> items, int levels, boolean skipNulls) {
        List<@Nullable Object> flat = new ArrayList<>();
        for (Object item : items) {
            if (item instanceof List && levels > 0) {
                flat.addAll(flatten(Containers.items(item), levels - 1, skipNulls));
                EvaluationLimits.items(flat.size());
            } else if (!skipNulls || !(item == null || item.equals("None") || item.equals("null"))) {
                flat.add(item);
            }
        }
        return flat;
    }

    private @Nullable Object edge(List<?> items) {
        return items.isEmpty()
                ? Marker.undefined("No " + jinjaName() + " item, sequence was empty.")
                : items.get(this == FIRST ? 0 : items.size() - 1);
    }

    private static List<@Nullable Object> attributes(Call call) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object item : call.items()) {
            values.add(AttributeAccess.path(item, call.get("attribute")));
        }
        return values;
    }

    /** Compensates for rounding errors in floats, as Python has done since 3.12. */
    private static @Nullable Object sum(List<@Nullable Object> items, @Nullable Object start) {
        if (start instanceof String) {
            throw new TemplateException("text cannot be summed. Use 'join'");
        }
        Object total = start;
        double lost = 0;
        for (Object item : items) {
            Object next = Operator.ADD.apply(total, item);
            if (total instanceof Double before && next instanceof Double after) {
                double added = Numbers.toDouble(item);
                lost += Math.abs(before) >= Math.abs(added) ? (before - after) + added : (added - after) + before;
            }
            total = next;
        }
        return total instanceof Double rounded && Double.isFinite(lost) ? (Object) (rounded + lost) : total;
    }

    private static int positive(Call call, String name) {
        if (call.integer(name, 0) <= 0) {
            throw new TemplateException(name + " must be above 0");
        }
        return EvaluationLimits.items(call.integer(name, 0));
    }

    private static List<Object> batches(List<@Nullable Object> items, int size, @Nullable Object fill) {
        List<Object> batches = new ArrayList<>();
        for (int start = 0; start < items.size(); start += size) {
            batches.add(filled(items.subList(start, Math.min(items.size(), start + size)), size, fill));
        }
        return batches;
    }

    private static List<Object> slices(List<@Nullable Object> items, int count, @Nullable Object fill) {
        List<Object> slices = new ArrayList<>();
        int size = items.size() / count;
        int start = 0;
        for (int i = 0; i < count; i++) {
            int end = start + size + (i < items.size() % count ? 1 : 0);
            slices.add(filled(items.subList(start, end), size + 1, fill));
            start = end;
        }
        return slices;
    }

    private static List<@Nullable Object> filled(List<@Nullable Object> items, int size, @Nullable Object fill) {
        List<@Nullable Object> filled = new ArrayList<>(items);
        filled.addAll(Collections.nCopies(fill == null ? 0 : size - items.size(), fill));
        return filled;
    }

    private static @Nullable Object random(Call call) {
        PythonRandom random = new PythonRandom(call.get("seed"));
        if (Numbers.isInteger(call.subject())) {
            long start = call.flag("start") ? Numbers.toLong(call.get("start")) : 0;
            long step = call.flag("step") ? Numbers.toLong(call.get("step")) : 1;
            return start + step * random.below(-Math.floorDiv(start - Numbers.toLong(call.subject()), step));
        }
        if (call.flag("start") || call.flag("step") || call.subject() instanceof Map) {
            throw new TemplateException("it takes a list, or a number with an optional start and step");
        }
        List<@Nullable Object> items = call.items();
        return items.get((int) random.below(items.size()));
    }
}
