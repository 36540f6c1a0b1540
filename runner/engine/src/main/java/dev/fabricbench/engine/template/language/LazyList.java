package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.yaml.UnsafeText;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A variable's list: items are evaluated when first read, and changes never reach the original. */
final class LazyList extends AbstractList<@Nullable Object> implements RandomAccess {
    private final List<?> original;
    private final Context context;
    private final @Nullable String author;
    private final Map<Integer, @Nullable Object> evaluated = new HashMap<>();
    private @Nullable List<@Nullable Object> changed;

    LazyList(List<?> original, Context context, @Nullable String author) {
        this.original = original;
        this.context = context;
        this.author = author;
    }

    @Override
    public @Nullable Object get(int index) {
        if (changed != null) {
            return changed.get(index);
        }
        Object item = original.get(index);
        if (item instanceof String text && (author == null || !UnsafeText.looksLikeTemplate(text))) {
            return text;
        }
        if (!evaluated.containsKey(index)) {
            evaluated.put(index, context.expose(item, author));
        }
        return evaluated.get(index);
    }

    @Override
    public int size() {
        return changed == null ? original.size() : changed.size();
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object item) {
        return changeable().set(index, item);
    }

    @Override
    public void add(int index, @Nullable Object item) {
        changeable().add(index, item);
    }

    @Override
    public @Nullable Object remove(int index) {
        return changeable().remove(index);
    }

    private List<@Nullable Object> changeable() {
        if (changed == null) {
            changed = new ArrayList<>(this);
        }
        return changed;
    }
}
