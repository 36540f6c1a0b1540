package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.yaml.JsonReader;
import dev.fabricbench.engine.yaml.UnsafeText;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON exactly as Python's {@code json.dumps} does.
 *
 * @param indent one level of indentation, or null for a single line
 * @param asciiOnly whether other characters are written as escapes
 */
public record JsonDumps(
        @Nullable String indent, boolean sortKeys, boolean asciiOnly, String itemSeparator, String keySeparator) {
    /** Gives one line, as {@code to_json} does. */
    public static String compact(@Nullable Object value) {
        return new JsonDumps(null, false, true, ", ", ": ").write(value);
    }

    /** Gives indented text with sorted keys and characters as they are, as Ansible prints results. */
    public static String pretty(@Nullable Object value) {
        return new JsonDumps("    ", true, false, ",", ": ").write(value);
    }

    /** Reads one JSON value as data, or throws a {@link TemplateException}. */
    public static @Nullable Object parse(String text) {
        try {
            return JsonReader.parse(text, "text").value();
        } catch (ProblemException e) {
            throw new TemplateException(e.getMessage());
        }
    }

    public String write(@Nullable Object value) {
        StringBuilder out = new StringBuilder();
        write(value, 0, out);
        return out.toString();
    }

    private void write(@Nullable Object value, int depth, StringBuilder out) {
        EvaluationLimits.characters(out.length());
        if (value instanceof String || value instanceof UnsafeText) {
            quote(value.toString(), out);
        } else if (value instanceof LocalDateTime time) {
            quote(Times.iso(time, "T"), out);
        } else if (value instanceof Map<?, ?> entries) {
            List<@Nullable Object> keys = new ArrayList<>(entries.keySet());
            if (sortKeys) {
                keys.sort(Comparison::order);
            }
            out.append('{');
            for (int i = 0; i < keys.size(); i++) {
                startLine(depth + 1, out.append(i == 0 ? "" : itemSeparator));
                quote(keys.get(i) instanceof String name ? name : scalar(keys.get(i)), out);
                write(entries.get(keys.get(i)), depth + 1, out.append(keySeparator));
            }
            (keys.isEmpty() ? out : startLine(depth, out)).append('}');
        } else if (value instanceof List<?> items) {
            out.append('[');
            for (int i = 0; i < items.size(); i++) {
                write(items.get(i), depth + 1, startLine(depth + 1, out.append(i == 0 ? "" : itemSeparator)));
            }
            (items.isEmpty() ? out : startLine(depth, out)).append(']');
        } else {
            out.append(scalar(value));
        }
    }

    private static String scalar(@Nullable Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number) ? Floats.repr(number) : number.toString();
        }
        if (value == null || Numbers.isNumber(value)) {
            return String.valueOf(value);
        }
        throw Python.expected("a value that JSON can hold", value);
    }

    private StringBuilder startLine(int depth, StringBuilder out) {
        return indent == null ? out : out.append('\n').append(indent.repeat(depth));
    }

    private void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int named = "\"\\\b\f\n\r\t".indexOf(c);
            if (named >= 0) {
                out.append('\\').append("\"\\bfnrt".charAt(named));
            } else if (c < ' ' || (asciiOnly && c > '~')) {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }
}
