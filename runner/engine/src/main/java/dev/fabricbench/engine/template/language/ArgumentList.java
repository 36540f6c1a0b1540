package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments of a call as they were written, with {@code *spread} and {@code **namedSpread}. */
record ArgumentList(
        List<Expression> positional,
        Map<String, Expression> named,
        @Nullable Expression spread,
        @Nullable Expression namedSpread) {
    static final ArgumentList EMPTY = new ArgumentList(List.of(), Map.of(), null, null);

    static ArgumentList of(Expression only) {
        return new ArgumentList(List.of(only), Map.of(), null, null);
    }

    CallArguments evaluate(Frame frame, boolean asTerms) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Expression argument : positional) {
            values.add(asTerms ? argument.evaluateAsTerm(frame) : argument.evaluate(frame));
        }
        if (spread != null) {
            values.addAll(Containers.iterate(spread.evaluate(frame)));
        }
        Map<String, @Nullable Object> byName = new LinkedHashMap<>();
        for (Map.Entry<String, Expression> argument : named.entrySet()) {
            byName.put(argument.getKey(), argument.getValue().evaluate(frame));
        }
        if (namedSpread != null) {
            for (Map.Entry<?, ?> argument :
                    Containers.mapping(namedSpread.evaluate(frame)).entrySet()) {
                byName.put(Texts.require(argument.getKey()), argument.getValue());
            }
        }
        return new CallArguments(values, byName);
    }
}
