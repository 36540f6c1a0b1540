package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's comparisons. Values of different types have no order, so {@code '2' > 1} is an error. */
public enum Comparison {
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    IN("in"),
    NOT_IN("not in");

    private final String symbol;

    Comparison(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    public boolean holds(@Nullable Object a, @Nullable Object b) {
        return switch (this) {
            case EQUAL -> Python.equal(a, b);
            case NOT_EQUAL -> !Python.equal(a, b);
            case IN -> Containers.contains(b, a);
            case NOT_IN -> !Containers.contains(b, a);
            case LESS -> order(a, b) < 0 && !eitherIsNan(a, b);
            case AT_MOST -> order(a, b) <= 0 && !eitherIsNan(a, b);
            case GREATER -> order(a, b) > 0 && !eitherIsNan(a, b);
            case AT_LEAST -> order(a, b) >= 0 && !eitherIsNan(a, b);
        };
    }

    /** Orders two values, as a comparator does. */
    public static int order(@Nullable Object a, @Nullable Object b) {
        Marker.use(a);
        Marker.use(b);
        if (Numbers.isNumber(a) && Numbers.isNumber(b)) {
            return Numbers.compare(a, b);
        } else if (a instanceof String left && b instanceof String right) {
            return Texts.compare(left, right);
        } else if (a instanceof List<?> left
                && b instanceof List<?> right
                && Python.typeName(a).equals(Python.typeName(b))) {
            int index = Python.firstDifference(left, right);
            return index < 0 ? Integer.compare(left.size(), right.size()) : order(left.get(index), right.get(index));
        } else if (a instanceof LocalDateTime left && b instanceof LocalDateTime right) {
            return left.compareTo(right);
        } else if (a instanceof Duration left && b instanceof Duration right) {
            return left.compareTo(right);
        }
        boolean mixed = (a instanceof String && b instanceof Number) || (a instanceof Number && b instanceof String);
        throw new TemplateException("cannot compare " + Python.typeName(a) + " with " + Python.typeName(b)
                + (mixed ? ". Convert the text with '| int' or '| float'" : ""));
    }

    private static boolean eitherIsNan(@Nullable Object a, @Nullable Object b) {
        return Numbers.isNan(a) || Numbers.isNan(b);
    }
}
