package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.Invocable;
import dev.fabricbench.engine.template.language.PluginType;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.NoElse;
import dev.fabricbench.engine.template.python.Numbers;
import java.math.BigInteger;
import java.util.Map;

/** Tests of a value's type. */
enum TypeTest implements Builtin {
    DEFINED,
    UNDEFINED,
    NONE,
    BOOLEAN,
    TRUE,
    FALSE,
    NUMBER,
    INTEGER,
    FLOAT,
    NAN,
    STRING,
    MAPPING,
    SEQUENCE,
    ITERABLE,
    CALLABLE,
    FILTER,
    TEST,
    VAULT_ENCRYPTED;

    @Override
    public String signature() {
        return "";
    }

    @Override
    public boolean acceptsMarkers() {
        return this == DEFINED || this == UNDEFINED;
    }

    @Override
    public Object apply(Call call) {
        Object value = call.subject();
        boolean undefined = Marker.isUndefined(value) || Marker.use(value) == NoElse.VALUE;
        return switch (this) {
            case DEFINED -> !undefined;
            case UNDEFINED -> undefined;
            case NONE -> value == null;
            case BOOLEAN -> value instanceof Boolean;
            case TRUE -> Boolean.TRUE.equals(value);
            case FALSE -> Boolean.FALSE.equals(value);
            case NUMBER -> Numbers.isNumber(value);
            case INTEGER -> value instanceof Long || value instanceof BigInteger;
            case FLOAT -> value instanceof Double;
            case NAN -> Numbers.isNan(value);
            case STRING -> value instanceof String;
            case MAPPING -> value instanceof Map;
            case SEQUENCE, ITERABLE -> Containers.isIterable(value);
            case CALLABLE -> value instanceof Invocable;
            case FILTER, TEST ->
                call.context()
                        .evaluation()
                        .library()
                        .objectionTo(this == FILTER ? PluginType.FILTER : PluginType.TEST, call.text())
                        .isEmpty();
            case VAULT_ENCRYPTED -> false;
        };
    }
}
