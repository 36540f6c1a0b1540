package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Operator;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.PythonRegex;
import dev.fabricbench.engine.template.python.Texts;
import java.util.Collections;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tests that compare or match a value. */
enum ValueTest implements Builtin {
    EQ("other"),
    NE("other"),
    LT("other"),
    LE("other"),
    GT("other"),
    GE("other"),
    SAMEAS("other"),
    IN("seq"),
    CONTAINS("value"),
    SUBSET("b"),
    SUPERSET("b"),
    ANY(""),
    ALL(""),
    TRUTHY("convert_bool?"),
    FALSY("convert_bool?"),
    EVEN(""),
    ODD(""),
    DIVISIBLEBY("num"),
    LOWER(""),
    UPPER(""),
    MATCH("pattern? ignorecase? multiline?"),
    SEARCH("pattern? ignorecase? multiline?"),
    REGEX("pattern? ignorecase? multiline? match_type?"),
    VERSION("version operator? strict? version_type??");

    private final String signature;

    ValueTest(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public Object apply(Call call) {
        Object value = call.subject();
        Object other = call.get("other");
        return switch (this) {
            case EQ -> Comparison.EQUAL.holds(value, other);
            case NE -> Comparison.NOT_EQUAL.holds(value, other);
            case LT -> Comparison.LESS.holds(value, other);
            case LE -> Comparison.AT_MOST.holds(value, other);
            case GT -> Comparison.GREATER.holds(value, other);
            case GE -> Comparison.AT_LEAST.holds(value, other);
            case SAMEAS -> isSame(value, other);
            case IN -> Containers.contains(call.get("seq"), value);
            case CONTAINS -> Containers.contains(value, call.get("value"));
            case SUBSET -> setOf(call.get("b")).containsAll(setOf(value));
            case SUPERSET -> setOf(value).containsAll(setOf(call.get("b")));
            case ANY -> Containers.iterate(value).stream().anyMatch(Python::isTrue);
            case ALL -> Containers.iterate(value).stream().allMatch(Python::isTrue);
            case TRUTHY -> isTruthy(call);
            case FALSY -> !isTruthy(call);
            case EVEN -> Python.equal(Operator.MODULO.apply(value, 2L), 0L);
            case ODD -> Python.equal(Operator.MODULO.apply(value, 2L), 1L);
            case DIVISIBLEBY -> Python.equal(Operator.MODULO.apply(value, call.get("num")), 0L);
            case LOWER, UPPER -> Texts.isInCase(call.str(), this == UPPER);
            case MATCH, SEARCH -> matches(call, jinjaName());
            case REGEX -> matches(call, call.text("match_type", "search"));
            case VERSION -> Versions.compare(call);
        };
    }

    /** Only for these values is Python's identity a fact about the value, not about where it is stored. */
    private static boolean isSame(@Nullable Object value, @Nullable Object other) {
        if (other != null && !(other instanceof Boolean) && other != Omit.VALUE) {
            throw Python.expected("true, false, none or omit", other);
        }
        return Objects.equals(value, other);
    }

    private static Set<@Nullable Object> setOf(@Nullable Object items) {
        Set<@Nullable Object> set = new HashSet<>();
        for (Object item : Containers.items(items)) {
            set.add(Containers.identity(Containers.keyIn(Collections.emptyMap(), item)));
        }
        return set;
    }

    private static boolean isTruthy(Call call) {
        boolean plain = Python.isTrue(call.subject());
        return call.flag("convert_bool") ? Booleans.parse(call.subject()).orElse(plain) : plain;
    }

    private static boolean matches(Call call, String type) {
        PythonRegex regex = RegexFilter.compile(Texts.require(call.get("pattern", "")), call);
        return switch (type) {
            case "search" -> regex.isIn(call.str());
            case "match" -> regex.match(call.str()).isPresent();
            case "fullmatch" -> regex.fullMatch(call.str()).isPresent();
            default -> throw new TemplateException("match_type must be search, match or fullmatch");
        };
    }
}
