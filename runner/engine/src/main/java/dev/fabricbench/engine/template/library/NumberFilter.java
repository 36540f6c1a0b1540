package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.NumberParser;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Operator;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.yaml.Scalars;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Filters that make or change numbers. */
enum NumberFilter implements Builtin {
    INT("default? base?"),
    FLOAT("default?"),
    ABS(""),
    ROUND("precision? method?"),
    POW("y"),
    ROOT("base?"),
    LOG("base?"),
    HUMAN_READABLE("isbits? unit?"),
    HUMAN_TO_BYTES("default_unit?? isbits?"),
    FILESIZEFORMAT("binary?");

    private final String signature;

    NumberFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        Object value = call.subject();
        return switch (this) {
            case INT -> integer(call);
            case FLOAT ->
                NumberParser.realOf(value).isPresent()
                        ? NumberParser.realOf(value).get()
                        : call.get("default", 0.0);
            case ABS ->
                value instanceof Double number
                        ? (Object) Math.abs(number)
                        : Scalars.narrow(Numbers.toBig(value).abs());
            case ROUND -> round(value, call.integer("precision", 0), call.text("method", "common"));
            case POW -> Numbers.finite(Math.pow(Numbers.toDouble(value), Numbers.toDouble(call.get("y"))));
            case ROOT ->
                Numbers.finite(Math.pow(
                        Numbers.toDouble(value), Numbers.toDouble(Operator.DIVIDE.apply(1L, call.get("base", 2L)))));
            case LOG -> Numbers.finite(logarithm(Numbers.toDouble(value), Numbers.toDouble(call.get("base", Math.E))));
            case HUMAN_READABLE ->
                HumanSizes.describe(Numbers.toDouble(value), call.flag("isbits"), call.textOrNull("unit"));
            case HUMAN_TO_BYTES -> HumanSizes.parse(call.str(), call.text("default_unit", "B"), call.flag("isbits"));
            case FILESIZEFORMAT ->
                HumanSizes.describeFile(
                        NumberParser.realOf(value).orElseThrow(() -> Python.expected("a number", value)),
                        call.flag("binary"));
        };
    }

    private static @Nullable Object integer(Call call) {
        Object value = call.subject();
        if (value instanceof String text) {
            Optional<Number> whole = NumberParser.integer(text, call.integer("base", 10));
            value = whole.isPresent()
                    ? whole.get()
                    : NumberParser.real(text).filter(Double::isFinite).orElse(null);
        }
        return Numbers.isNumber(value) && !Numbers.isNan(value) ? Numbers.truncate(value) : call.get("default", 0L);
    }

    private static Object round(@Nullable Object value, int precision, String method) {
        if (method.equals("common")) {
            return Numbers.round(value, precision);
        }
        if (!method.equals("ceil") && !method.equals("floor")) {
            throw new TemplateException("the method must be common, ceil or floor");
        }
        double scale = Math.pow(10, precision);
        double scaled = Numbers.finite(Numbers.toDouble(value) * scale);
        // Python rounds to an integer, which has no negative zero.
        return ((method.equals("ceil") ? Math.ceil(scaled) : Math.floor(scaled)) + 0.0) / scale;
    }

    private static double logarithm(double number, double base) {
        return base == 10 ? Math.log10(number) : Math.log(number) / Numbers.finite(Math.log(base));
    }
}
