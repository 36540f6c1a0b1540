package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.SearchPath;
import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.template.python.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lookup {@code first_found}. In a loop it passes over names that are undefined. */
final class FirstFound {
    private final Call call;
    private final @Nullable String action;
    private final Map<@Nullable Object, @Nullable Object> options = new HashMap<>();
    private final List<String> candidates = new ArrayList<>();

    FirstFound(Call call) {
        this.call = call;
        this.action = call.subject() instanceof String name ? name : null;
        for (String option : List.of("files", "paths", "skip")) {
            options.put(option, call.get(option));
        }
    }

    List<String> find() {
        collect(call.rest().isEmpty() ? options.get("files") : call.rest());
        String subfolder = action == null
                ? ""
                : action.contains("template") ? "templates" : action.contains("var") ? "vars" : "files";
        SearchPath search = new SearchPath(call.context());
        for (String candidate : candidates) {
            Optional<Path> found = search.find(subfolder, candidate);
            if (found.isPresent()) {
                return List.of(found.get().toString());
            }
        }
        if (Booleans.parse(options.get("skip")).orElse(false)) {
            return List.of();
        }
        throw new TemplateException("none of " + candidates + " was found. To allow that, add skip: true");
    }

    private void collect(@Nullable Object term) {
        if (term instanceof List<?> terms) {
            terms.forEach(this::collect);
            return;
        }
        if (term instanceof Map<?, ?> given) {
            options.clear();
            options.putAll(given);
        }
        List<String> paths = names(options.get("paths"), "[,:;]");
        for (String path : paths.isEmpty() ? List.of("") : paths) {
            for (String file : names(term instanceof Map ? options.get("files") : term, "[,;]")) {
                candidates.add(PosixPaths.join(path, file));
            }
        }
    }

    private List<String> names(@Nullable Object value, String separators) {
        if (value instanceof List<?> values) {
            return values.stream()
                    .flatMap(each -> names(each, separators).stream())
                    .toList();
        }
        return value == null || (action != null && Marker.isUndefined(value))
                ? List.of()
                : List.of(Texts.require(value).split(separators, -1));
    }
}
