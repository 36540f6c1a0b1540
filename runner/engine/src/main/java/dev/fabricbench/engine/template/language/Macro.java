package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A macro, with the frame in which it was defined. */
record Macro(Definition definition, Frame closure) implements Invocable {
    /**
     * A macro as it was written.
     *
     * @param specials those of varargs, kwargs and caller that its body uses
     */
    record Definition(
            String name, List<String> parameters, Map<String, Expression> defaults, List<String> specials, Body body) {}

    @Override
    public String typeName() {
        return "Macro";
    }

    @Override
    public @Nullable Object call(CallArguments arguments, Context context) {
        try (Evaluation.Level level = context.evaluation().enter("the macro '" + definition.name() + "'")) {
            return definition.body().render(bind(arguments));
        }
    }

    private Frame bind(CallArguments arguments) {
        Frame frame = closure.inner();
        Iterator<@Nullable Object> positional = arguments.positional().iterator();
        Map<String, @Nullable Object> named = new LinkedHashMap<>(arguments.named());
        for (String parameter : definition.parameters()) {
            frame.set(
                    parameter,
                    positional.hasNext()
                            ? positional.next()
                            : named.containsKey(parameter) ? named.remove(parameter) : fallback(parameter, frame));
        }
        if (definition.specials().contains("caller") && named.containsKey("caller")) {
            frame.set("caller", named.remove("caller"));
        }
        if (definition.specials().contains("varargs")) {
            List<@Nullable Object> all = arguments.positional();
            frame.set(
                    "varargs",
                    new Tuple(all.subList(
                            Math.min(all.size(), definition.parameters().size()), all.size())));
        } else if (positional.hasNext()) {
            throw new TemplateException("the macro '" + definition.name() + "' is given too many arguments");
        }
        if (definition.specials().contains("kwargs")) {
            frame.set("kwargs", named);
        } else if (!named.isEmpty()) {
            throw new TemplateException("the macro '" + definition.name() + "' does not take " + named.keySet());
        }
        return frame;
    }

    private @Nullable Object fallback(String parameter, Frame frame) {
        Expression fallback = definition.defaults().get(parameter);
        return fallback == null
                ? Marker.undefined("parameter '" + parameter + "' was not provided")
                : fallback.evaluate(frame);
    }
}
