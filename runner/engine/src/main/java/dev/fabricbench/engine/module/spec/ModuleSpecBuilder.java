package dev.fabricbench.engine.module.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Assembles a {@link ModuleSpec}. */
public final class ModuleSpecBuilder {
    private final String summary;
    private final List<String> names = new ArrayList<>();
    private final List<Option<?>> options = new ArrayList<>();
    private final List<Option<?>> expressions = new ArrayList<>();
    private final List<List<Option<?>>> exclusive = new ArrayList<>();
    private final List<List<Option<?>>> oneRequired = new ArrayList<>();
    private final List<String> unsupported = new ArrayList<>();
    private final List<String> returns = new ArrayList<>();
    private final List<String> differences = new ArrayList<>();
    private @Nullable Option<String> freeForm;
    private boolean acceptsAnyName;

    ModuleSpecBuilder(String summary) {
        this.summary = summary;
    }

    public ModuleSpecBuilder alsoNamed(String... others) {
        names.addAll(List.of(others));
        return this;
    }

    public ModuleSpecBuilder alsoBuiltin(String name) {
        return alsoNamed(name, "ansible.builtin." + name, "ansible.legacy." + name);
    }

    public ModuleSpecBuilder options(Option<?>... more) {
        return options(List.of(more));
    }

    public ModuleSpecBuilder options(List<Option<?>> more) {
        options.addAll(more);
        return this;
    }

    /** Adds what several modules share. */
    public ModuleSpecBuilder and(Consumer<ModuleSpecBuilder> shared) {
        shared.accept(this);
        return this;
    }

    /** Adds an option that also receives the task's free-form text. */
    public ModuleSpecBuilder freeForm(Option<String> option) {
        freeForm = option;
        return options(option);
    }

    /** Adds an option that holds Jinja expressions, which reach the module unrendered. */
    public ModuleSpecBuilder expression(Option<?> option) {
        expressions.add(option);
        return options(option);
    }

    public ModuleSpecBuilder atMostOneOf(Option<?>... group) {
        exclusive.add(List.of(group));
        return this;
    }

    public ModuleSpecBuilder atLeastOneOf(Option<?>... group) {
        oneRequired.add(List.of(group));
        return this;
    }

    public ModuleSpecBuilder exactlyOneOf(Option<?>... group) {
        return atMostOneOf(group).atLeastOneOf(group);
    }

    /** Names options that Ansible has and this module lacks, so that they are not taken for misspellings. */
    public ModuleSpecBuilder unsupported(String... keys) {
        unsupported.addAll(List.of(keys));
        return this;
    }

    public ModuleSpecBuilder returns(String... values) {
        returns.addAll(List.of(values));
        return this;
    }

    /** Notes a known difference from Ansible, for the manual. */
    public ModuleSpecBuilder differs(String sentence) {
        differences.add(sentence);
        return this;
    }

    public ModuleSpecBuilder acceptingAnyName() {
        acceptsAnyName = true;
        return this;
    }

    public ModuleSpec build() {
        return new ModuleSpec(
                List.copyOf(names),
                summary,
                List.copyOf(options),
                freeForm,
                List.copyOf(expressions),
                List.copyOf(exclusive),
                List.copyOf(oneRequired),
                List.copyOf(unsupported),
                List.copyOf(returns),
                List.copyOf(differences),
                acceptsAnyName);
    }
}
