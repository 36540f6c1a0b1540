package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.LazyMap;
import dev.fabricbench.engine.template.library.CombinationFilter;
import dev.fabricbench.engine.template.library.DictFilter;
import dev.fabricbench.engine.template.library.ListFilter;
import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.PythonRandom;
import dev.fabricbench.engine.template.python.Range;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lookups that rearrange their terms. */
enum ListLookup implements Builtin {
    LIST,
    ITEMS,
    FLATTENED,
    INDEXED_ITEMS,
    DICT,
    NESTED,
    TOGETHER,
    SUBELEMENTS,
    SEQUENCE,
    RANDOM_CHOICE;

    @Override
    public String signature() {
        return this == SEQUENCE ? "* start? end? count? stride? format?" : "*";
    }

    @Override
    public Object apply(Call call) {
        List<@Nullable Object> terms = call.rest();
        return switch (this) {
            case LIST -> terms;
            case ITEMS -> flattenOnce(terms);
            case FLATTENED -> ListFilter.flatten(terms, Integer.MAX_VALUE, true);
            case INDEXED_ITEMS ->
                CombinationFilter.zip(
                        List.of(
                                Containers.iterate(
                                        new Range(0, flattenOnce(terms).size(), 1)),
                                flattenOnce(terms)),
                        false,
                        null);
            case DICT ->
                terms.stream()
                        .flatMap(term -> DictFilter.toItems(Containers.mapping(term), "key", "value").stream())
                        .toList();
            case NESTED -> flattenEach(CombinationFilter.product(lists(terms)));
            case TOGETHER -> flattenEach(CombinationFilter.zip(lists(terms), true, null));
            case SUBELEMENTS -> subelements(terms);
            case SEQUENCE ->
                (terms.isEmpty() ? List.of("") : terms)
                        .stream()
                                .flatMap(term -> new NumberSequence(Texts.require(term), call).items().stream())
                                .toList();
            case RANDOM_CHOICE ->
                terms.isEmpty()
                        ? terms
                        : Collections.singletonList(terms.get((int) new PythonRandom(null).below(terms.size())));
        };
    }

    private static List<@Nullable Object> flattenOnce(List<?> terms) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Object term : terms) {
            items.addAll(
                    term instanceof List<?> list && !(list instanceof Range) ? list : Collections.singletonList(term));
        }
        return items;
    }

    private static List<?> flattenEach(List<Tuple> rows) {
        return rows.stream().map(ListLookup::flattenOnce).toList();
    }

    private static List<List<@Nullable Object>> lists(List<@Nullable Object> terms) {
        if (terms.isEmpty()) {
            throw new TemplateException("it needs at least one list");
        }
        return terms.stream().map(Containers::items).toList();
    }

    private static List<Object> subelements(List<@Nullable Object> terms) {
        if (terms.size() < 2 || terms.size() > 3) {
            throw new TemplateException("it takes a list, a key, and optionally {skip_missing: true}");
        }
        List<String> path = Texts.split(Texts.require(terms.get(1)), ".", -1);
        boolean skipMissing = terms.size() == 3
                && Booleans.parse(Containers.mapping(terms.get(2)).get("skip_missing"))
                        .orElse(false);
        List<Object> pairs = new ArrayList<>();
        for (Object element : isSkipped(terms.get(0)) ? List.of() : DictFilter.elements(terms.get(0))) {
            for (Object subelement : isSkipped(element) || (skipMissing && endsEarly(element, path))
                    ? List.of()
                    : DictFilter.listAt(element, path, skipMissing)) {
                pairs.add(Tuple.pair(without(element, path), subelement));
            }
        }
        return pairs;
    }

    /** Unlike the filter, the lookup counts it as missing if something on the way to the list is no mapping. */
    private static boolean endsEarly(@Nullable Object element, List<String> path) {
        if (path.size() == 1) {
            return false;
        }
        Object next = Containers.mapping(element).get(path.get(0));
        return !(next instanceof Map) || endsEarly(next, path.subList(1, path.size()));
    }

    private static boolean isSkipped(@Nullable Object result) {
        return result instanceof Map<?, ?> entries && Python.isTrue(entries.get("skipped"));
    }

    /** Unlike the filter of the same name, the lookup takes the list out of each element. */
    private static Object without(@Nullable Object element, List<String> path) {
        Map<@Nullable Object, @Nullable Object> copy = LazyMap.copyOf(Containers.mapping(element));
        if (path.size() == 1) {
            copy.remove(path.get(0));
        } else {
            copy.put(path.get(0), without(copy.get(path.get(0)), path.subList(1, path.size())));
        }
        return copy;
    }
}
