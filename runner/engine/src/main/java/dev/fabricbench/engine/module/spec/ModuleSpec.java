package dev.fabricbench.engine.module.spec;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything about a module that is known without running it. */
public record ModuleSpec(
        List<String> names,
        String summary,
        List<Option<?>> options,
        @Nullable Option<String> freeForm,
        List<Option<?>> expressions,
        List<List<Option<?>>> exclusive,
        List<List<Option<?>>> oneRequired,
        List<String> unsupported,
        List<String> returns,
        List<String> differences,
        boolean acceptsAnyName) {

    /** The key under which the engine passes a task's free-form text. */
    public static final String FREE_FORM = "_raw_params";

    /** Starts a module of ansible.builtin, known by its short and its full names. */
    public static ModuleSpecBuilder builtin(String name, String summary) {
        return new ModuleSpecBuilder(summary).alsoBuiltin(name);
    }

    /** Starts a module of another collection, known by its short and its full name. */
    public static ModuleSpecBuilder inCollection(String collection, String name, String summary) {
        return new ModuleSpecBuilder(summary).alsoNamed(name, collection + "." + name);
    }

    /** Starts a module that has just this name. */
    public static ModuleSpecBuilder named(String name, String summary) {
        return new ModuleSpecBuilder(summary).alsoNamed(name);
    }

    public String name() {
        return names.get(0);
    }

    public boolean takesFreeForm() {
        return freeForm != null;
    }

    /** Every option's name and aliases. */
    public List<String> optionNames() {
        return options.stream().flatMap(option -> option.names().stream()).toList();
    }

    /** Whether the engine must pass this argument unrendered, because the module evaluates it. */
    public boolean isExpression(String key) {
        return option(key).filter(expressions::contains).isPresent();
    }

    /** Keys that the module does not take. They are always refused before any host is touched. */
    public List<Mistake> unknownOptions(Collection<String> keys) {
        return new ArgumentCheck(this).unknown(keys);
    }

    /** Missing, conflicting and ill-typed arguments. Values that are still to be rendered are not judged. */
    public List<Mistake> mistakes(Map<String, ? extends @Nullable Object> given, Predicate<Object> isTemplate) {
        return new ArgumentCheck(this).mistakes(given, isTemplate);
    }

    /** Checks rendered arguments; any mistake fails the task with a {@link ProblemException}. */
    public ModuleArguments bind(Map<String, ? extends @Nullable Object> rendered) {
        List<Mistake> found = new ArrayList<>(unknownOptions(rendered.keySet()));
        found.addAll(mistakes(rendered, value -> false));
        if (!found.isEmpty()) {
            throw ProblemException.failed(found.stream().map(Mistake::message).collect(joining("\n")));
        }
        Map<String, @Nullable Object> byMainName = new LinkedHashMap<>();
        rendered.forEach(
                (key, value) -> byMainName.put(option(key).map(Option::name).orElse(key), value));
        return new ModuleArguments(byMainName);
    }

    Optional<Option<?>> option(String key) {
        if (key.equals(FREE_FORM)) {
            return Optional.ofNullable(freeForm);
        }
        for (Option<?> option : options) {
            if (option.name().equals(key) || option.aliases().contains(key)) {
                return Optional.of(option);
            }
        }
        return Optional.empty();
    }
}
