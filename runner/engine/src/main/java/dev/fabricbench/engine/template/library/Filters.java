package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.language.Builtin;
import java.util.Map;

/** Every filter, by name. */
public final class Filters {
    public static final Map<String, Builtin> BY_NAME = Builtin.index(
            "d:default count:length e:escape forceescape:escape checksum:sha1",
            ValueFilter.values(),
            TextFilter.values(),
            LayoutFilter.values(),
            RegexFilter.values(),
            NumberFilter.values(),
            ListFilter.values(),
            OrderFilter.values(),
            SelectionFilter.values(),
            CombinationFilter.values(),
            DictFilter.values(),
            SerialFilter.values(),
            EncodingFilter.values(),
            PathFilter.values(),
            NetworkFilter.values());

    private Filters() {}
}
