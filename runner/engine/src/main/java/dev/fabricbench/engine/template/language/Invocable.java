package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.PythonObject;
import org.jspecify.annotations.Nullable;

/** A value that can be called. */
@FunctionalInterface
public interface Invocable extends PythonObject {
    @Nullable
    Object call(CallArguments arguments, Context context);

    @Override
    default String typeName() {
        return "method";
    }

    /** Calls a value. A failure becomes a marker, so it counts only if the result is used. */
    static @Nullable Object invoke(@Nullable Object callee, CallArguments arguments, Context context) {
        try {
            if (callee instanceof Invocable function) {
                return function.call(arguments, context);
            }
            throw Python.expected("a function or a macro", callee);
        } catch (TemplateException e) {
            return new Marker(e);
        }
    }
}
