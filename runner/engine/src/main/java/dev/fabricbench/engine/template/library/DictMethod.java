package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.LazyMap;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Python;
import java.util.ArrayList;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of Python's dict. They change the template's own copy, never a variable. */
enum DictMethod implements Builtin {
    GET("key default?"),
    KEYS(""),
    VALUES(""),
    ITEMS(""),
    COPY(""),
    UPDATE("* **"),
    SETDEFAULT("key default?"),
    POP("key default?"),
    CLEAR("");

    private final String signature;

    DictMethod(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        @SuppressWarnings("unchecked") // Templates only ever see mappings that they may put anything in.
        Map<@Nullable Object, @Nullable Object> entries =
                (Map<@Nullable Object, @Nullable Object>) Containers.mapping(call.subject());
        Object key = Containers.keyIn(entries, call.get("key"));
        return switch (this) {
            case GET -> entries.containsKey(key) ? entries.get(key) : call.get("default");
            case KEYS -> new ArrayList<>(entries.keySet());
            case VALUES -> Containers.items(new ArrayList<>(entries.values()));
            case ITEMS -> Containers.pairs(entries);
            case COPY -> LazyMap.copyOf(entries);
            case UPDATE -> {
                entries.putAll(call.asMapping());
                yield null;
            }
            case SETDEFAULT -> {
                if (!entries.containsKey(key)) {
                    entries.put(key, call.get("default"));
                }
                yield entries.get(key);
            }
            case POP -> {
                if (!entries.containsKey(key) && !call.has("default")) {
                    throw new TemplateException("there is no key " + Python.repr(key));
                }
                yield entries.containsKey(key) ? entries.remove(key) : call.get("default");
            }
            case CLEAR -> {
                entries.clear();
                yield null;
            }
        };
    }
}
