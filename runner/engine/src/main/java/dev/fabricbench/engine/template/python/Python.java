package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.yaml.UnsafeText;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What Python makes of a value: its text, its truth, its type and what it equals. */
public final class Python {
    private Python() {}

    /** Gives {@code str(value)}: {@code True}, {@code None}, {@code 1e+16}, {@code ['a', 1]}. */
    public static String str(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof LocalDateTime time) {
            return Times.iso(time, " ");
        }
        if (value instanceof Duration duration) {
            return Times.describe(duration);
        }
        return value == NoElse.VALUE ? "" : value instanceof UnsafeText unsafe ? unsafe.text() : repr(value);
    }

    /** Gives {@code repr(value)}, which differs from {@link #str} in quoting text. */
    public static String repr(@Nullable Object value) {
        StringBuilder out = new StringBuilder();
        repr(value, out);
        return out.toString();
    }

    public static boolean isTrue(@Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth;
        } else if (value instanceof String text) {
            return !text.isEmpty();
        } else if (value instanceof Number number) {
            return number.doubleValue() != 0;
        } else if (value instanceof Collection<?> items) {
            return !items.isEmpty();
        } else if (value instanceof Map<?, ?> entries) {
            return !entries.isEmpty();
        }
        return Marker.use(value) != null && value != NoElse.VALUE && !Duration.ZERO.equals(value);
    }

    /** Gives {@code a == b}: 1, 1.0 and True are equal; 1 and '1' are not. */
    public static boolean equal(@Nullable Object a, @Nullable Object b) {
        Marker.use(a);
        Marker.use(b);
        if (Numbers.isNumber(a) && Numbers.isNumber(b)) {
            return !Numbers.isNan(a) && !Numbers.isNan(b) && Numbers.compare(a, b) == 0;
        }
        if (a instanceof List<?> left && b instanceof List<?> right) {
            return left.size() == right.size() && typeName(a).equals(typeName(b)) && firstDifference(left, right) < 0;
        }
        if (a instanceof Map<?, ?> left && b instanceof Map<?, ?> right) {
            return left.size() == right.size() && holdsAll(left, right);
        }
        return Objects.equals(a, b);
    }

    public static String typeName(@Nullable Object value) {
        if (value == null) {
            return "NoneType";
        } else if (value instanceof String) {
            return "str";
        } else if (Numbers.isNumber(value)) {
            return value instanceof Boolean ? "bool" : value instanceof Double ? "float" : "int";
        } else if (value instanceof List) {
            return value instanceof Tuple ? "tuple" : value instanceof Range ? "range" : "list";
        } else if (value instanceof Map) {
            return "dict";
        } else if (value instanceof PythonObject object) {
            return object.typeName();
        } else if (value instanceof Marker) {
            return Marker.isUndefined(value) ? "UndefinedMarker" : "CapturedExceptionMarker";
        } else if (value instanceof LocalDateTime) {
            return "datetime";
        } else if (value instanceof Duration) {
            return "timedelta";
        }
        return value == Omit.VALUE ? "_OmitType" : "Undefined";
    }

    /** Gives the error for a value of the wrong type. It never shows the value, which may be a secret. */
    public static TemplateException expected(String wanted, @Nullable Object value) {
        return value instanceof Marker marker
                ? marker.cause()
                : new TemplateException("expected " + wanted + ", not " + typeName(value));
    }

    /** Gives the first index at which both lists have an item and the items differ, or -1. */
    static int firstDifference(List<?> left, List<?> right) {
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            if (!equal(left.get(i), right.get(i))) {
                return i;
            }
        }
        return -1;
    }

    private static boolean holdsAll(Map<?, ?> left, Map<?, ?> right) {
        for (Map.Entry<?, ?> entry : right.entrySet()) {
            Object key = Containers.keyIn(left, entry.getKey());
            if (!left.containsKey(key) || !equal(left.get(key), entry.getValue())) {
                return false;
            }
        }
        return true;
    }

    private static void repr(@Nullable Object value, StringBuilder out) {
        EvaluationLimits.characters(out.length());
        if (value == null) {
            out.append("None");
        } else if (value instanceof String || value instanceof UnsafeText) {
            quote(value.toString(), out);
        } else if (value instanceof Boolean truth) {
            out.append(truth ? "True" : "False");
        } else if (value instanceof Double number) {
            out.append(Floats.repr(number));
        } else if (value instanceof Number || value instanceof Range) {
            out.append(value);
        } else if (value instanceof List<?> items) {
            out.append(items instanceof Tuple ? '(' : '[');
            for (int i = 0; i < items.size(); i++) {
                repr(items.get(i), out.append(i == 0 ? "" : ", "));
            }
            out.append(items instanceof Tuple ? (items.size() == 1 ? ",)" : ")") : "]");
        } else if (value instanceof Map<?, ?> entries) {
            String separator = "";
            out.append('{');
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                repr(entry.getKey(), out.append(separator));
                repr(entry.getValue(), out.append(": "));
                separator = ", ";
            }
            out.append('}');
        } else {
            throw expected("a value that can be written as text", value);
        }
    }

    private static void quote(String text, StringBuilder out) {
        char quote = text.indexOf('\'') >= 0 && text.indexOf('"') < 0 ? '"' : '\'';
        out.append(quote);
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            int named = "\t\n\r".indexOf(c);
            if (c == quote || c == '\\') {
                out.append('\\').appendCodePoint(c);
            } else if (named >= 0) {
                out.append('\\').append("tnr".charAt(named));
            } else if (isPrintable(c)) {
                out.appendCodePoint(c);
            } else {
                out.append(c < 0x100 ? "\\x" : c < 0x10000 ? "\\u" : "\\U");
                out.append(HexFormat.of().toHexDigits(c, c < 0x100 ? 2 : c < 0x10000 ? 4 : 8));
            }
        }
        out.append(quote);
    }

    private static boolean isPrintable(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED -> false;
            default -> c == ' ' || !Character.isSpaceChar(c);
        };
    }
}
