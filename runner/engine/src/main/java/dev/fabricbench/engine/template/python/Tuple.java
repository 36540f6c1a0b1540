package dev.fabricbench.engine.template.python;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list that cannot change, prints in parentheses and equals no list. */
public final class Tuple extends AbstractList<@Nullable Object> implements RandomAccess {
    private final List<@Nullable Object> items;
    private final List<String> fields;

    public Tuple(List<? extends @Nullable Object> items) {
        this(items, List.of());
    }

    /** Creates a tuple whose items also have names. */
    public Tuple(List<? extends @Nullable Object> items, List<String> fields) {
        this.items = new ArrayList<>(items);
        this.fields = fields;
    }

    public static Tuple pair(@Nullable Object first, @Nullable Object second) {
        return new Tuple(Arrays.asList(first, second));
    }

    public List<String> fields() {
        return fields;
    }

    @Override
    public @Nullable Object get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
