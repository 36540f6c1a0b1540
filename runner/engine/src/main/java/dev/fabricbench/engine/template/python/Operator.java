package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's arithmetic operators, on numbers, text, lists and times. */
public enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    FLOOR_DIVIDE("//"),
    MODULO("%"),
    POWER("**");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    public Object apply(@Nullable Object a, @Nullable Object b) {
        Marker.use(a);
        Marker.use(b);
        Object result = Numbers.isNumber(a) && Numbers.isNumber(b)
                ? Numbers.apply(this, a, b)
                : switch (this) {
                    case ADD -> join(a, b);
                    case SUBTRACT ->
                        a instanceof LocalDateTime end && b instanceof LocalDateTime start
                                ? Duration.between(start, end)
                                : null;
                    case MULTIPLY -> Numbers.isInteger(a) ? repeat(b, a) : Numbers.isInteger(b) ? repeat(a, b) : null;
                    case MODULO -> a instanceof String format ? PercentFormat.format(format, b) : null;
                    case DIVIDE, FLOOR_DIVIDE, POWER -> null;
                };
        if (result == null) {
            boolean mixed =
                    (a instanceof String && b instanceof Number) || (a instanceof Number && b instanceof String);
            throw new TemplateException("cannot compute " + Python.typeName(a) + " " + symbol + " " + Python.typeName(b)
                    + (mixed ? ". Convert the text with '| int', or join text with '~'" : ""));
        }
        return result;
    }

    private static @Nullable Object join(@Nullable Object a, @Nullable Object b) {
        if (a instanceof String left && b instanceof String right) {
            EvaluationLimits.characters((long) left.length() + right.length());
            return left.concat(right);
        }
        if (a instanceof List<?> left
                && b instanceof List<?> right
                && !(a instanceof Range)
                && Python.typeName(a).equals(Python.typeName(b))) {
            List<@Nullable Object> joined = new ArrayList<>(EvaluationLimits.items((long) left.size() + right.size()));
            joined.addAll(left);
            joined.addAll(right);
            return a instanceof Tuple ? new Tuple(joined) : joined;
        }
        return null;
    }

    private static @Nullable Object repeat(@Nullable Object sequence, @Nullable Object count) {
        long times = Math.max(0, Math.min(Integer.MAX_VALUE, Numbers.toLong(count)));
        if (sequence instanceof String text) {
            return Texts.repeat(text, times);
        }
        if (sequence instanceof List<?> items && !(items instanceof Range)) {
            int size = EvaluationLimits.items(times * items.size());
            List<@Nullable Object> repeated = new ArrayList<>(size);
            while (repeated.size() < size) {
                repeated.addAll(items);
            }
            return items instanceof Tuple ? new Tuple(repeated) : repeated;
        }
        return null;
    }
}
