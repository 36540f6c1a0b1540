package dev.fabricbench.engine.template.jinja;

import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.CallArguments;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.language.Invocable;
import dev.fabricbench.engine.template.language.Namespace;
import dev.fabricbench.engine.template.lookup.Lookups;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.PythonObject;
import dev.fabricbench.engine.template.python.Range;
import dev.fabricbench.engine.template.python.Times;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that every template can call. */
public enum Global implements Builtin, Invocable {
    RANGE("first second? step?"),
    DICT("* **"),
    NAMESPACE("* **"),
    LOOKUP("* **"),
    QUERY("* **"),
    Q("* **"),
    NOW("utc? fmt?"),
    UNDEF("hint??"),
    JOINER("sep?"),
    CYCLER("*");

    private final String signature;

    Global(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    /** Gives the value of a name that no variable has. */
    public static Object find(String name, Context context, String hint) {
        for (Global global : values()) {
            if (global.jinjaName().equals(name)) {
                return global;
            }
        }
        return name.equals("omit")
                ? Omit.VALUE
                : name.equals("vars") ? context.variables() : Marker.undefined("'" + name + "' is undefined" + hint);
    }

    @Override
    public boolean acceptsMarkers() {
        return this == LOOKUP || this == QUERY || this == Q;
    }

    @Override
    public @Nullable Object call(CallArguments arguments, Context context) {
        return acceptsMarkers()
                ? apply(new Call(this, null, arguments, context))
                : invoke("function", null, arguments, context);
    }

    @Override
    public @Nullable Object apply(Call call) {
        return switch (this) {
            case RANGE ->
                call.has("second")
                        ? new Range(
                                Numbers.toLong(call.get("first")),
                                Numbers.toLong(call.get("second")),
                                call.integer("step", 1))
                        : new Range(0, Numbers.toLong(call.get("first")), 1);
            case DICT -> call.asMapping();
            case NAMESPACE -> new Namespace(call.asMapping());
            case LOOKUP, QUERY, Q -> Lookups.call(call, this != LOOKUP);
            case NOW -> now(call);
            case UNDEF -> Marker.undefined(call.text("hint", "Mandatory variable has not been overridden"));
            case JOINER -> new Joiner(call.text("sep", ", "));
            case CYCLER -> new Cycler(call.rest());
        };
    }

    private static Object now(Call call) {
        ZonedDateTime now = ZonedDateTime.now(call.flag("utc") ? ZoneOffset.UTC : ZoneId.systemDefault())
                .truncatedTo(ChronoUnit.MICROS);
        return call.flag("fmt") ? Times.format(call.text("fmt"), now) : now.toLocalDateTime();
    }

    /** Gives nothing when first called, and its separator afterwards. */
    private static final class Joiner implements Invocable {
        private final String separator;
        private int calls;

        Joiner(String separator) {
            this.separator = separator;
        }

        @Override
        public Object call(CallArguments arguments, Context context) {
            return calls++ == 0 ? "" : separator;
        }
    }

    private static final class Cycler implements PythonObject {
        private final List<@Nullable Object> items;
        private int position;

        Cycler(List<@Nullable Object> items) {
            if (items.isEmpty()) {
                throw new TemplateException("it needs at least one item");
            }
            this.items = items;
        }

        @Override
        public String typeName() {
            return "Cycler";
        }

        @Override
        public @Nullable Object attribute(String name) {
            return switch (name) {
                case "current" -> items.get(position % items.size());
                case "next" -> (Invocable) (arguments, context) -> items.get(position++ % items.size());
                default -> Marker.missing(this, name);
            };
        }
    }
}
