package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.engine.template.python.Operator;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Filters that make one list of several. */
public enum CombinationFilter implements Builtin {
    UNION("b"),
    INTERSECT("b"),
    DIFFERENCE("b"),
    SYMMETRIC_DIFFERENCE("b"),
    ZIP("* strict?"),
    ZIP_LONGEST("* fillvalue?"),
    PRODUCT("* repeat?"),
    PERMUTATIONS("r??"),
    COMBINATIONS("r");

    private final String signature;

    CombinationFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public Object apply(Call call) {
        List<List<@Nullable Object>> lists = new ArrayList<>(List.of(call.items()));
        for (Object other : call.has("b") ? Collections.singletonList(call.get("b")) : call.rest()) {
            lists.add(Containers.items(other));
        }
        return switch (this) {
            case UNION, INTERSECT, DIFFERENCE, SYMMETRIC_DIFFERENCE -> ofSets(lists.get(0), lists.get(1));
            case ZIP -> {
                List<Tuple> rows = zip(lists, false, null);
                if (call.flag("strict") && rows.size() != zip(lists, true, null).size()) {
                    throw new TemplateException("the lists differ in length");
                }
                yield rows;
            }
            case ZIP_LONGEST -> zip(lists, true, call.get("fillvalue"));
            case PRODUCT ->
                product(Collections.nCopies(EvaluationLimits.items(call.integer("repeat", 1)), lists).stream()
                        .flatMap(List::stream)
                        .toList());
            case PERMUTATIONS, COMBINATIONS -> {
                List<Tuple> picks = new ArrayList<>();
                pick(lists.get(0), call.integer("r", lists.get(0).size()), new ArrayList<>(), picks);
                yield picks;
            }
        };
    }

    public static List<Tuple> zip(List<List<@Nullable Object>> lists, boolean toLongest, @Nullable Object fill) {
        int length = lists.get(0).size();
        for (List<@Nullable Object> list : lists) {
            length = toLongest ? Math.max(length, list.size()) : Math.min(length, list.size());
        }
        List<Tuple> rows = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            List<@Nullable Object> row = new ArrayList<>();
            for (List<@Nullable Object> list : lists) {
                row.add(i < list.size() ? list.get(i) : fill);
            }
            rows.add(new Tuple(row));
        }
        return rows;
    }

    public static List<Tuple> product(List<List<@Nullable Object>> lists) {
        List<Tuple> rows = new ArrayList<>(List.of(new Tuple(List.of())));
        for (List<@Nullable Object> list : lists) {
            List<Tuple> longer = new ArrayList<>();
            for (Tuple row : rows) {
                EvaluationLimits.items((row.size() + 1L) * rows.size() * list.size());
                for (Object item : list) {
                    longer.add((Tuple) Operator.ADD.apply(row, new Tuple(Collections.singletonList(item))));
                }
            }
            rows = longer;
        }
        return rows;
    }

    /** Ansible's order is that of a hash set: rising for small numbers, and different in each run for text. */
    private List<@Nullable Object> ofSets(List<@Nullable Object> first, List<@Nullable Object> second) {
        Map<@Nullable Object, @Nullable Object> left = byIdentity(first);
        Map<@Nullable Object, @Nullable Object> right = byIdentity(second);
        Map<@Nullable Object, @Nullable Object> all = new LinkedHashMap<>(left);
        right.forEach(all::putIfAbsent);
        List<@Nullable Object> kept = new ArrayList<>();
        boolean allIntegers = true;
        for (Map.Entry<@Nullable Object, @Nullable Object> item : all.entrySet()) {
            allIntegers &= item.getKey() instanceof Long;
            if (keeps(left.containsKey(item.getKey()), right.containsKey(item.getKey()))) {
                kept.add(item.getValue());
            }
        }
        if (allIntegers) {
            kept.sort(Comparison::order);
        }
        return kept;
    }

    private boolean keeps(boolean inFirst, boolean inSecond) {
        return this == UNION
                || (this == INTERSECT ? inFirst && inSecond : this == DIFFERENCE ? !inSecond : inFirst != inSecond);
    }

    private static Map<@Nullable Object, @Nullable Object> byIdentity(List<@Nullable Object> items) {
        Map<@Nullable Object, @Nullable Object> byIdentity = new LinkedHashMap<>();
        for (Object item : items) {
            byIdentity.putIfAbsent(Containers.identity(item), item);
        }
        return byIdentity;
    }

    private void pick(List<@Nullable Object> pool, int count, List<@Nullable Object> chosen, List<Tuple> into) {
        if (count < 0) {
            throw new TemplateException("r cannot be negative");
        }
        if (count == 0) {
            EvaluationLimits.items((into.size() + 1L) * chosen.size());
            into.add(new Tuple(chosen));
        }
        for (int i = 0; count > 0 && count <= pool.size() && i < pool.size(); i++) {
            List<@Nullable Object> remaining = new ArrayList<>(pool.subList(0, this == PERMUTATIONS ? i : 0));
            remaining.addAll(pool.subList(i + 1, pool.size()));
            chosen.add(pool.get(i));
            pick(remaining, count - 1, chosen, into);
            chosen.remove(chosen.size() - 1);
        }
    }
}
