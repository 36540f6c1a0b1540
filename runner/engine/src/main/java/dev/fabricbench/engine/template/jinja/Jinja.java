package dev.fabricbench.engine.template.jinja;

import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.language.Evaluation;
import dev.fabricbench.engine.template.language.Library;
import dev.fabricbench.engine.template.language.PlainData;
import dev.fabricbench.engine.template.language.PluginType;
import dev.fabricbench.engine.template.language.TemplateCache;
import dev.fabricbench.engine.template.lookup.Lookups;
import dev.fabricbench.engine.template.lookup.TemplateFiles;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.problem.LocaleText;
import dev.fabricbench.remote.problem.Problem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Our own Jinja, behind {@link Templates}: each call is one {@link Evaluation}, and its result is made plain data. */
public final class Jinja implements Templates {
    private final TemplateCache cache = new TemplateCache();
    private final Library library = new Catalog();
    private final Checker checker = new Checker(cache, library);
    private final Map<String, String> environment;
    private final Cancellation cancellation;

    /** Creates an evaluator whose lookups see the given environment variables. */
    public Jinja(Map<String, String> environment) {
        this(environment, new Cancellation());
    }

    /** The same for a run, whose cancellation stops the commands that lookups have started. */
    public Jinja(Map<String, String> environment, Cancellation cancellation) {
        this.cancellation = cancellation;
        this.environment = Map.copyOf(environment);
    }

    @Override
    public @Nullable Object resolve(@Nullable Object authored, Scope scope) {
        if (authored instanceof String text && !Templates.isTemplate(text)) {
            return text;
        }
        return run(scope, context -> context.authored(authored));
    }

    @Override
    public Map<String, @Nullable Object> resolveAll(Map<String, ? extends @Nullable Object> authored, Scope scope) {
        Map<String, @Nullable Object> resolved = new LinkedHashMap<>();
        for (Map.Entry<String, ? extends @Nullable Object> entry : authored.entrySet()) {
            Object value = resolve(entry.getValue(), scope);
            if (value != Omit.VALUE) {
                resolved.put(entry.getKey(), value);
            }
        }
        return resolved;
    }

    @Override
    public Optional<Object> variable(String name, Scope scope) {
        Object value = scope.find(name) == null ? null : run(scope, context -> context.variable(name));
        return value == Omit.VALUE ? Optional.empty() : Optional.ofNullable(value);
    }

    @Override
    public @Nullable Object evaluate(String expression, Scope scope) {
        return run(scope, context -> context.evaluate(expression, false));
    }

    @Override
    public boolean holds(@Nullable Object condition, Scope scope) {
        return condition instanceof Boolean constant ? constant : Python.isTrue(run(scope, Condition.of(condition)));
    }

    @Override
    public String render(Path file, @Nullable String destination, Syntax syntax, Scope scope) {
        Object value = run(scope, context -> TemplateFiles.render(file, destination, syntax, context));
        return value == null ? "" : Python.str(value);
    }

    @Override
    public List<@Nullable Object> loop(String lookup, @Nullable Object authored, String action, Scope scope) {
        Object terms = authored instanceof String text ? text.strip() : authored;
        return Containers.iterate(
                run(scope, context -> Lookups.loop(lookup, context.authored(terms), action, context)));
    }

    @Override
    public List<String> check(@Nullable Object authored) {
        return checker.value(authored);
    }

    @Override
    public List<String> checkCondition(@Nullable Object condition) {
        return checker.condition(condition);
    }

    @Override
    public List<Problem> checkFile(Path file, Syntax syntax) {
        return checker.file(file, syntax);
    }

    @Override
    public Optional<String> checkLookup(String lookup) {
        return library.objectionTo(PluginType.LOOKUP, lookup);
    }

    /** Something to evaluate. */
    interface Work {
        @Nullable
        Object in(Context context);
    }

    private @Nullable Object run(Scope scope, Work work) {
        try {
            return PlainData.of(work.in(new Context(new Evaluation(cache, library, environment, cancellation), scope)));
        } catch (EvaluationLimits.Exceeded e) {
            throw new TemplateException(String.valueOf(e.getMessage()));
        } catch (ArithmeticException e) {
            throw new TemplateException("a number is too large for its use");
        } catch (InvalidPathException e) {
            throw new TemplateException(LocaleText.explain(e));
        } catch (IllegalArgumentException e) {
            throw new TemplateException("invalid value: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw new TemplateException("recursive loop: a value holds itself, or is nested too deeply");
        }
    }
}
