package dev.fabricbench.engine.module.spec;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the mistakes in a task's arguments. */
final class ArgumentCheck {
    private final ModuleSpec spec;
    private final List<Mistake> found = new ArrayList<>();

    ArgumentCheck(ModuleSpec spec) {
        this.spec = spec;
    }

    List<Mistake> unknown(Collection<String> keys) {
        for (String key : keys) {
            if (spec.option(key).isPresent()) {
                continue;
            }
            if (key.equals(ModuleSpec.FREE_FORM)) {
                report(key, "takes no free-form text. Write its options as key=value or as a mapping.");
            } else if (spec.unsupported().contains(key)) {
                report(key, "option '" + key + "' is not supported. docs/reference/modules.md lists what is.");
            } else if (!spec.acceptsAnyName()) {
                report(key, Suggestions.unknown("option", key, spec.optionNames()));
            }
        }
        return List.copyOf(found);
    }

    List<Mistake> mistakes(Map<String, ? extends @Nullable Object> given, Predicate<Object> isTemplate) {
        Set<String> present = new HashSet<>();
        Set<String> certain = new HashSet<>();
        given.forEach((key, value) -> {
            Option<?> option = spec.option(key).orElse(null);
            if (option == null || value == null || option.isLeftOut(value)) {
                return;
            }
            present.add(option.name());
            // A template may still render to omit, so it conflicts with nothing yet.
            if (!isTemplate.test(value)) {
                certain.add(option.name());
                checkValue(key, option, value);
            }
        });
        for (Option<?> option : spec.options()) {
            if (option.isRequired() && !present.contains(option.name())) {
                report(null, "option '" + option.name() + "' is required.");
            }
        }
        for (List<Option<?>> group : spec.exclusive()) {
            if (count(group, certain) > 1) {
                report(null, "give only one of " + list(group) + ".");
            }
        }
        for (List<Option<?>> group : spec.oneRequired()) {
            if (count(group, present) == 0) {
                report(null, "one of " + list(group) + " is required.");
            }
        }
        return List.copyOf(found);
    }

    private void checkValue(String key, Option<?> option, Object value) {
        try {
            option.convert(value);
        } catch (IllegalArgumentException e) {
            report(key, "option '" + key + "' " + e.getMessage() + ", not '" + Python.str(value) + "'.");
        }
    }

    private static long count(List<Option<?>> group, Set<String> names) {
        return group.stream().filter(option -> names.contains(option.name())).count();
    }

    private static String list(List<Option<?>> group) {
        return group.stream().map(Option::name).collect(joining("', '", "'", "'"));
    }

    private void report(@Nullable String key, String message) {
        found.add(new Mistake(key, spec.name() + ": " + message));
    }
}
