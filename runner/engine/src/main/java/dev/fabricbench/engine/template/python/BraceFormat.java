package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code '{}-{n:02d}'.format(...)}. */
public final class BraceFormat {
    private static final Pattern FIELD = Pattern.compile(
            "\\{\\{|}}|\\{(?<name>\\w*)(?<keys>(?:\\[\\w+])*)(?:!(?<conversion>[rs]))?(?::(?<spec>(?:[^{}]|\\{\\w*})*))?}|[{}]");
    private static final Pattern SPEC = Pattern.compile(
            "(?:(?<fill>.)?(?<align>[<>=^]))?(?<sign>[-+ ]?)(?<alternate>#?)(?<zero>0?)(?<width>\\d{0,9})(?<grouping>[,_]?)(?:\\.(?<precision>\\d{1,9}))?(?<type>[a-zA-Z%]?)");

    private final List<?> positional;
    private final Map<String, ?> named;
    private int next;

    public BraceFormat(List<?> positional, Map<String, ?> named) {
        this.positional = positional;
        this.named = named;
    }

    public String format(String format) {
        StringBuilder out = new StringBuilder();
        Matcher field = FIELD.matcher(format);
        while (field.find()) {
            field.appendReplacement(out, "");
            if (field.group().length() == 1) {
                throw new TemplateException(
                        "the format has a single '" + field.group() + "', or a field that is not supported");
            }
            out.append(field.group("name") == null ? field.group().substring(1) : field(field));
        }
        return field.appendTail(out).toString();
    }

    private String field(Matcher field) {
        String name = field.group("name");
        Object value = name.isEmpty()
                ? pick(positional, String.valueOf(next++))
                : pick(Character.isDigit(name.charAt(0)) ? positional : named, name);
        for (String key : Texts.split(field.group("keys").replace('[', ' ').replace(']', ' '), null, -1)) {
            value = pick(value, key);
        }
        if (field.group("conversion") != null) {
            value = field.group("conversion").equals("r") ? Python.repr(value) : Python.str(value);
        }
        String spec = field.group("spec") == null ? "" : format(field.group("spec"));
        return spec.isEmpty() ? Python.str(value) : layOut(value, spec);
    }

    private static @Nullable Object pick(@Nullable Object container, String key) {
        if (container instanceof List<?> items && key.matches("\\d{1,9}") && Integer.parseInt(key) < items.size()) {
            return items.get(Integer.parseInt(key));
        }
        if (container instanceof Map<?, ?> entries && entries.containsKey(key)) {
            return entries.get(key);
        }
        throw new TemplateException("the format needs the value '" + key + "', which is not given");
    }

    private static String layOut(@Nullable Object value, String written) {
        Matcher parts = SPEC.matcher(written);
        if (parts.matches()) {
            FormatSpec spec = spec(parts, value instanceof String);
            if (value instanceof String text
                    && "s ".indexOf(spec.type()) >= 0
                    && spec.sign().isEmpty()
                    && spec.grouping().isEmpty()) {
                return spec.text(text);
            } else if (Numbers.isInteger(value) && "dxXob ".indexOf(spec.type()) >= 0 && spec.precision() < 0) {
                return spec.integer(Numbers.toBig(value));
            } else if (Numbers.isNumber(value)) {
                return spec.real(Numbers.toDouble(value));
            }
        }
        throw new TemplateException(
                "the format '" + written + "' does not fit a value of type " + Python.typeName(Marker.use(value)));
    }

    private static FormatSpec spec(Matcher parts, boolean forText) {
        boolean zeros = !parts.group("zero").isEmpty();
        return new FormatSpec(
                Objects.requireNonNullElse(parts.group("fill"), zeros ? "0" : " "),
                Objects.requireNonNullElse(parts.group("align"), zeros && !forText ? "=" : ""),
                parts.group("sign"),
                !parts.group("alternate").isEmpty(),
                Integer.parseInt("0" + parts.group("width")),
                parts.group("grouping"),
                parts.group("precision") == null ? -1 : Integer.parseInt(parts.group("precision")),
                parts.group("type").isEmpty()
                        ? FormatSpec.NO_TYPE
                        : parts.group("type").charAt(0));
    }
}
