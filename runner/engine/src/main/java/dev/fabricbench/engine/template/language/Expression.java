package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Operator;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed expression. */
sealed interface Expression {
    @Nullable
    Object evaluate(Frame frame);

    /** Evaluates a lookup's term, in which Ansible treats a string literal as a template of its own. */
    default @Nullable Object evaluateAsTerm(Frame frame) {
        return evaluate(frame);
    }

    private static List<@Nullable Object> evaluateAll(List<Expression> expressions, Frame frame, boolean asTerms) {
        List<@Nullable Object> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            values.add(asTerms ? expression.evaluateAsTerm(frame) : expression.evaluate(frame));
        }
        return values;
    }

    record Constant(@Nullable Object value) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            return frame.isCondition() ? evaluateAsTerm(frame) : value;
        }

        @Override
        public @Nullable Object evaluateAsTerm(Frame frame) {
            return value instanceof String ? frame.context().authored(value) : value;
        }
    }

    record Name(String name) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            return frame.get(name);
        }
    }

    record Sequence(List<Expression> items, boolean isTuple) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            return of(evaluateAll(items, frame, false));
        }

        @Override
        public Object evaluateAsTerm(Frame frame) {
            return of(evaluateAll(items, frame, true));
        }

        private Object of(List<@Nullable Object> values) {
            return isTuple ? new Tuple(values) : values;
        }
    }

    record Dictionary(List<Expression> keys, List<Expression> values) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            return of(evaluateAll(values, frame, false), frame);
        }

        @Override
        public Object evaluateAsTerm(Frame frame) {
            return of(evaluateAll(values, frame, true), frame);
        }

        private Object of(List<@Nullable Object> evaluated, Frame frame) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (int i = 0; i < keys.size(); i++) {
                Containers.put(entries, keys.get(i).evaluate(frame), evaluated.get(i));
            }
            return entries;
        }
    }

    record Attribute(Expression owner, String name) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            return frame.library().attribute(owner.evaluate(frame), name);
        }
    }

    record Item(Expression container, Expression key) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            return frame.library().item(container.evaluate(frame), key.evaluate(frame));
        }
    }

    record Slice(Expression container, Expression start, Expression stop, Expression step) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            Object value = container.evaluate(frame);
            return value instanceof Marker
                    ? value
                    : Containers.slice(value, start.evaluate(frame), stop.evaluate(frame), step.evaluate(frame));
        }
    }

    record Invoke(Expression callee, ArgumentList arguments, boolean isLookup) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            return Invocable.invoke(callee.evaluate(frame), arguments.evaluate(frame, isLookup), frame.context());
        }
    }

    /** A filter or a test. */
    record Apply(PluginType type, String name, Expression subject, ArgumentList arguments) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            return type.apply(name, subject.evaluate(frame), arguments.evaluate(frame, false), frame.context());
        }
    }

    record Signed(boolean negative, Expression operand) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            Object value = operand.evaluate(frame);
            if (!Numbers.isNumber(value)) {
                throw Python.expected("a number after a sign", value);
            }
            return Operator.MULTIPLY.apply(negative ? -1L : 1L, value);
        }
    }

    record Arithmetic(Expression left, Operator operator, Expression right) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            return operator.apply(left.evaluate(frame), right.evaluate(frame));
        }
    }

    record Concatenation(List<Expression> parts) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            return Texts.join("", evaluateAll(parts, frame, false));
        }
    }

    /** A chain such as {@code a < b <= c}. */
    record Compare(List<Expression> operands, List<Comparison> comparisons) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            Object left = operands.get(0).evaluate(frame);
            for (int i = 0; i < comparisons.size(); i++) {
                Object right = operands.get(i + 1).evaluate(frame);
                if (!comparisons.get(i).holds(left, right)) {
                    return false;
                }
                left = right;
            }
            return true;
        }
    }

    record Not(Expression operand) implements Expression {
        @Override
        public Object evaluate(Frame frame) {
            return !Python.isTrue(operand.evaluate(frame));
        }
    }

    /** An {@code or}, which stops at a true value, or an {@code and}, which stops at a false one. */
    record ShortCircuit(Expression left, boolean stopsAt, Expression right) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            Object value = left.evaluate(frame);
            return Python.isTrue(value) == stopsAt ? value : right.evaluate(frame);
        }
    }

    record Conditional(Expression test, Expression whenTrue, Expression whenFalse) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            return (Python.isTrue(test.evaluate(frame)) ? whenTrue : whenFalse).evaluate(frame);
        }
    }

    /** What the body of a {@code set} or {@code filter} block writes. */
    record Captured(Body body) implements Expression {
        @Override
        public @Nullable Object evaluate(Frame frame) {
            try {
                return body.render(frame.inner());
            } catch (TemplateException e) {
                return new Marker(e);
            }
        }
    }
}
