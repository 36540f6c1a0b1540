package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.NumberParser;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Times;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Filters for values of any type. */
enum ValueFilter implements Builtin {
    DEFAULT("default_value? boolean?"),
    MANDATORY("msg?"),
    TERNARY("true_val false_val none_val?"),
    TYPE_DEBUG(""),
    BOOL(""),
    ATTR("name"),
    TO_DATETIME("format?"),
    STRFTIME("second? utc?");

    private final String signature;

    ValueFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public boolean acceptsMarkers() {
        return this == DEFAULT || this == MANDATORY || this == TERNARY || this == TYPE_DEBUG;
    }

    @Override
    public @Nullable Object apply(Call call) {
        Object value = call.subject();
        return switch (this) {
            case DEFAULT -> {
                if (!(call.get("boolean", false) instanceof Boolean ifFalse)) {
                    throw Python.expected("true or false as its second argument", call.get("boolean"));
                }
                yield Marker.isUndefined(value) || (ifFalse && !Python.isTrue(value))
                        ? call.get("default_value", "")
                        : value;
            }
            case MANDATORY -> {
                if (value instanceof Marker marker && marker.cause().isUndefined()) {
                    throw new TemplateException(
                            call.get("msg") == null
                                    ? "Mandatory variable not defined: "
                                            + marker.cause().getMessage()
                                    : Python.str(call.get("msg")));
                }
                yield value;
            }
            case TERNARY ->
                call.get(
                        value == null && call.get("none_val") != null
                                ? "none_val"
                                : Python.isTrue(value) ? "true_val" : "false_val");
            case TYPE_DEBUG -> Python.typeName(value);
            case BOOL ->
                value instanceof String text
                        ? List.of("yes", "on", "true", "1").contains(text.toLowerCase(Locale.ROOT))
                        : Python.equal(value, 1L);
            case ATTR -> AttributeAccess.member(value, call.text("name"));
            case TO_DATETIME -> Times.parse(call.text(), call.text("format", "%Y-%m-%d %H:%M:%S"));
            case STRFTIME ->
                Times.format(
                        call.text(),
                        instant(call.get("second")).atZone(call.flag("utc") ? ZoneOffset.UTC : ZoneId.systemDefault()));
        };
    }

    private static Instant instant(@Nullable Object seconds) {
        if (seconds == null) {
            return Instant.now();
        }
        double epoch = NumberParser.realOf(seconds)
                .orElseThrow(() -> new TemplateException("the time must be seconds since 1970"));
        return Instant.ofEpochMilli(Math.multiplyExact((long) Math.floor(epoch), 1000));
    }
}
