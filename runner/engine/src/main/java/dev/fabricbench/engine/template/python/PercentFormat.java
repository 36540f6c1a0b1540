package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code '%s-%02d' % values}. */
public final class PercentFormat {
    private static final Pattern FIELD = Pattern.compile(
            "%(?:\\((?<key>[^)]*)\\))?(?<flags>[-+ #0]*)(?<width>\\*|\\d{0,9})(?:\\.(?<precision>\\*|\\d{0,9}))?[hlL]?(?<type>.?)",
            Pattern.DOTALL);

    private final @Nullable Object values;
    private final Iterator<?> remaining;

    private PercentFormat(@Nullable Object values) {
        this.values = values;
        this.remaining = (values instanceof Tuple tuple ? tuple : Collections.singletonList(values)).iterator();
    }

    /** Formats a tuple of values, a mapping of them, or a single one. */
    public static String format(String format, @Nullable Object values) {
        PercentFormat formatter = new PercentFormat(values);
        StringBuilder out = new StringBuilder();
        Matcher field = FIELD.matcher(format);
        while (field.find()) {
            field.appendReplacement(out, "");
            out.append(field.group().equals("%%") ? "%" : formatter.field(field));
        }
        boolean mayBeUnused = values instanceof Map || (values instanceof List && !(values instanceof Tuple));
        if (formatter.remaining.hasNext() && !mayBeUnused) {
            throw new TemplateException("the format has fewer fields than there are values");
        }
        return field.appendTail(out).toString();
    }

    private String field(Matcher field) {
        char type = field.group("type").isEmpty()
                ? FormatSpec.NO_TYPE
                : field.group("type").charAt(0);
        String flags = field.group("flags");
        int width = number(field.group("width"));
        int precision = field.group("precision") == null ? -1 : number(field.group("precision"));
        boolean left = flags.contains("-") || width < 0;
        boolean zeros = !left && flags.contains("0") && "src".indexOf(type) < 0;
        String sign = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        FormatSpec spec = new FormatSpec(
                zeros ? "0" : " ",
                left ? "<" : zeros ? "=" : ">",
                sign,
                flags.contains("#"),
                Math.abs(width),
                "",
                precision,
                type);
        Object value = field.group("key") == null ? next() : named(field.group("key"));
        return switch (type) {
            case 's' -> spec.text(Python.str(value));
            case 'r' -> spec.text(Python.repr(value));
            case 'c' ->
                spec.text(
                        value instanceof String text && Texts.length(text) == 1
                                ? text
                                : Character.toString(Numbers.toBig(value).intValueExact()));
            case 'd', 'i', 'u' -> spec.integer(Numbers.toBig(Numbers.truncate(value)));
            case 'x', 'X', 'o' -> spec.integer(Numbers.toBig(value));
            case 'f', 'F', 'e', 'E', 'g', 'G' -> spec.real(Numbers.toDouble(value));
            default ->
                throw new TemplateException("unsupported format '" + field.group() + "'. Write %% for a percent sign");
        };
    }

    private int number(String written) {
        return written.equals("*")
                ? Numbers.toBig(next()).intValueExact()
                : written.isEmpty() ? 0 : Integer.parseInt(written);
    }

    private @Nullable Object next() {
        if (!remaining.hasNext()) {
            throw new TemplateException("the format has more fields than there are values");
        }
        return remaining.next();
    }

    private @Nullable Object named(String key) {
        Map<?, ?> entries = Containers.mapping(values);
        if (!entries.containsKey(key)) {
            throw new TemplateException("the format names '" + key + "', which is not given");
        }
        return entries.get(key);
    }
}
