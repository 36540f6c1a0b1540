package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a part of a template sees: its own, those around it, the variables, then the functions. */
final class Frame {
    /** What all frames of one rendering share. A variable is evaluated once, so {@code x.append(1)} lasts. */
    private record Rendering(
            Context context,
            Map<String, @Nullable Object> variables,
            @Nullable TemplateLoader includes,
            boolean isCondition) {}

    private final Rendering rendering;
    private final @Nullable Frame outer;
    private final @Nullable Frame top;
    private final Inheritance inheritance;
    private final boolean seesVariables;
    private final Map<String, @Nullable Object> locals = new HashMap<>();

    private Frame(Rendering rendering, @Nullable Frame outer, @Nullable Frame top, boolean seesVariables) {
        this.rendering = rendering;
        this.outer = outer;
        this.top = top;
        this.inheritance = top == null ? new Inheritance() : top.inheritance;
        this.seesVariables = seesVariables;
    }

    static Frame start(Context context, @Nullable TemplateLoader includes, boolean isCondition) {
        return new Frame(new Rendering(context, new HashMap<>(), includes, isCondition), null, null, true);
    }

    Frame inner() {
        return new Frame(rendering, this, top(), seesVariables);
    }

    /** Starts the frame of an included or imported file. */
    Frame forOtherFile(boolean withContext) {
        return new Frame(rendering, withContext ? this : null, null, withContext && seesVariables);
    }

    /** Gives the outermost frame of the current file. */
    Frame top() {
        return top == null ? this : top;
    }

    Context context() {
        return rendering.context();
    }

    Library library() {
        return context().evaluation().library();
    }

    Inheritance inheritance() {
        return inheritance;
    }

    TemplateLoader includes() {
        TemplateLoader ofFile = rendering.includes();
        return ofFile != null
                ? ofFile
                : new TemplateLoader(
                        context().evaluation().templates(), List.of(new SearchPath(context()).base()), Syntax.DEFAULT);
    }

    /** Tells whether this is a {@code when} or its kin, in which string literals are templates of their own. */
    boolean isCondition() {
        return rendering.isCondition();
    }

    void set(String name, @Nullable Object value) {
        locals.put(name, value);
    }

    Namespace exports() {
        return new Namespace(new HashMap<>(locals));
    }

    @Nullable
    Object get(String name) {
        for (Frame frame = this; frame != null; frame = frame.outer) {
            if (frame.locals.containsKey(name)) {
                return frame.locals.get(name);
            }
        }
        if (!seesVariables) {
            return library().global(name, context(), ". An imported template sees variables only 'with context'");
        }
        Map<String, @Nullable Object> variables = rendering.variables();
        if (!variables.containsKey(name)) {
            Variable variable = context().scope().find(name);
            variables.put(
                    name,
                    variable == null
                            ? library().global(name, context(), "")
                            : context().valueOf(name, variable));
        }
        return variables.get(name);
    }
}
