package dev.fabricbench.engine.task;

import dev.fabricbench.engine.module.ClusterModule;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskConsole;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.TaskModule;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.engine.variables.Unevaluated;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A module with its rendered arguments, ready for one attempt or several. */
record ModuleCall(TaskRun job, TaskModule module, Map<String, @Nullable Object> arguments, KeywordValues keywords) {
    private static final Duration DEFAULT_POLL = Duration.ofSeconds(15);
    private static final long MAX_TIMEOUT_SECONDS = 100_000_000;

    static ModuleCall prepare(TaskRun job, Action.Call call, KeywordValues keywords) {
        TaskModule module = job.services().modules().find(call.name()).orElseThrow();
        ModuleSpec spec = module.spec();
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>(render(defaults(spec, keywords), spec, keywords));
        for (String template : call.templates()) {
            Object given = keywords.templates().resolve(template, keywords.scope());
            arguments.putAll(given == Omit.VALUE ? Map.of() : named(given, "the arguments of " + call.name()));
        }
        // An argument that is omitted takes its default with it.
        arguments.keySet().removeAll(call.arguments().keySet());
        arguments.putAll(render(call.arguments(), spec, keywords));
        // The module evaluates these options, which it may do only to what the playbook's author wrote.
        for (String key : arguments.keySet()) {
            if (spec.isExpression(key)
                    && !call.templates().isEmpty()
                    && !call.arguments().containsKey(key)) {
                throw ProblemException.failed(
                        spec.name() + ": write '" + key + "' in the task; it cannot come from a variable.");
            }
        }
        return new ModuleCall(job, module, arguments, keywords);
    }

    TaskContext context(
            String host, KeywordValues own, Bindings overlay, Optional<String> delegate, TaskConsole console) {
        String target = delegate.orElse(host);
        return new HostContext(
                job.services(),
                job.task(),
                host,
                title(own, console),
                own,
                target,
                job.settings(target).with(overlay),
                environment(own),
                timeout(own).map(limit -> System.nanoTime() + limit.toNanos()),
                console);
    }

    /** What the module refuses is its own failure, which failed_when and until may still overrule. */
    ModuleResult run(List<TaskContext> contexts) {
        Optional<Duration> async = keywords.duration(Keyword.ASYNC).filter(limit -> !limit.isZero());
        Duration poll = keywords.duration(Keyword.POLL).orElse(DEFAULT_POLL);
        try {
            ModuleArguments bound = module.spec().bind(arguments);
            if (module instanceof HostModule single) {
                return async.isPresent()
                        ? single.runInBackground(bound, contexts.get(0), async.get(), poll)
                        : single.run(bound, contexts.get(0));
            }
            return async.isPresent()
                    ? ModuleResult.failed(module.spec().name() + " cannot run with 'async'. Remove it.")
                    : ((ClusterModule) module).run(bound, contexts);
        } catch (ProblemException e) {
            return ModuleResult.failed(e.getMessage());
        }
    }

    /** In a loop the name may use the item, which under no_log has to stay out of sight. */
    private String title(KeywordValues own, TaskConsole console) {
        Task task = job.task();
        return task.loop().isEmpty() || console.hidden()
                ? job.output().title()
                : task.title(Titles.render(task.name(), own.templates(), own.scope()));
    }

    private static Optional<Duration> timeout(KeywordValues own) {
        double seconds = own.number(Keyword.TIMEOUT).orElse(0.0);
        if (seconds < 0 || seconds > MAX_TIMEOUT_SECONDS) {
            throw ProblemException.failed(
                    "'timeout' must be from 0, which is none, to " + MAX_TIMEOUT_SECONDS + " seconds.");
        }
        return own.duration(Keyword.TIMEOUT).filter(limit -> !limit.isZero());
    }

    private Map<String, String> environment(KeywordValues own) {
        Map<String, String> environment = new LinkedHashMap<>();
        for (Object level : own.keywords().flattened(Keyword.ENVIRONMENT)) {
            // Each entry is rendered by itself, so that one that has to wait for the facts leaves the others in place.
            List<?> parts = level instanceof Map<?, ?> entries
                    ? entries.entrySet().stream()
                            .map(entry -> Collections.singletonMap(entry.getKey(), entry.getValue()))
                            .toList()
                    : List.of(level);
            for (Object part : parts) {
                for (Object rendered : Keywords.flatten(renderEnvironment(part, own))) {
                    if (rendered instanceof Map<?, ?> variables) {
                        variables.forEach((name, value) -> environment.put(Python.str(name), Python.str(value)));
                    } else {
                        job.services()
                                .screen()
                                .warn(job.task().location() + ": 'environment' must be a mapping, so a value of type "
                                        + Python.typeName(rendered) + " is passed over.");
                    }
                }
            }
        }
        return environment;
    }

    private static @Nullable Object renderEnvironment(Object authored, KeywordValues own) {
        try {
            Object rendered = own.templates().resolve(authored, own.scope());
            return rendered == Omit.VALUE ? null : rendered;
        } catch (TemplateException e) {
            // A play's environment often builds on the facts, which have to be gathered without it.
            if (authored instanceof Map && e.isUndefined() && e.getMessage().contains("'ansible_env'")) {
                return null;
            }
            throw e.during("in 'environment'");
        }
    }

    /** The innermost module_defaults for this module, still to be rendered. */
    private static Map<String, @Nullable Object> defaults(ModuleSpec spec, KeywordValues keywords) {
        Map<String, @Nullable Object> defaults = Map.of();
        for (Object level : keywords.keywords().flattened(Keyword.MODULE_DEFAULTS)) {
            for (Map.Entry<String, @Nullable Object> entry :
                    named(level, "'module_defaults'").entrySet()) {
                if (spec.names().contains(entry.getKey())) {
                    String what = "the module_defaults of " + entry.getKey();
                    defaults = entry.getValue() instanceof String template
                            ? Unevaluated.all(named(keywords.templates().resolve(template, keywords.scope()), what))
                            : named(entry.getValue(), what);
                }
            }
        }
        return defaults;
    }

    private static Map<String, @Nullable Object> render(
            Map<String, @Nullable Object> authored, ModuleSpec spec, KeywordValues keywords) {
        Map<String, @Nullable Object> rendered = new LinkedHashMap<>();
        authored.forEach((key, value) -> {
            try {
                Object argument =
                        spec.isExpression(key) ? value : keywords.templates().resolve(value, keywords.scope());
                if (argument != Omit.VALUE) {
                    rendered.put(
                            spec.acceptsAnyName()
                                    ? Python.str(keywords.templates().resolve(key, keywords.scope()))
                                    : key,
                            argument);
                }
            } catch (TemplateException e) {
                throw e.during(key.equals(ModuleSpec.FREE_FORM) ? "in the arguments" : "in '" + key + "'");
            }
        });
        return rendered;
    }

    private static Map<String, @Nullable Object> named(@Nullable Object value, String what) {
        if (!(value instanceof Map<?, ?> map)) {
            throw ProblemException.failed(what + " must be a mapping, not " + Python.typeName(value) + ".");
        }
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        map.forEach((key, item) -> named.put(String.valueOf(key), item));
        return named;
    }

    /** Leaves out the arguments, any of which may be secret. */
    @Override
    public String toString() {
        return module.spec().name();
    }
}
