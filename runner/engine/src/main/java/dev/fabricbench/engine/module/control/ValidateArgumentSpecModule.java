package dev.fabricbench.engine.module.control;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class ValidateArgumentSpecModule implements HostModule {
    private static final Option<Object> SPECIFICATION = Option.any(
                    "argument_spec", "The options, as in a role's `meta/argument_specs.yml`.")
            .required();
    private static final Option<Object> PROVIDED =
            Option.any("provided_arguments", "Values to check in place of the variables of the same names.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "validate_argument_spec", "Checks variables against a specification.")
            .options(SPECIFICATION, PROVIDED)
            .returns("argument_errors")
            .differs(
                    "It checks `required`, `type`, `elements`, `choices` and nested `options`, but no rule between options.")
            .build();
    private static final Set<String> TAKE_NULL = Set.of("raw", "str", "path");
    private static final Pattern FLAG = Pattern.compile("(?i)true|false|yes|no|on|off|[yntf]|[01](\\.0)?");
    private static final Pattern WHOLE = Pattern.compile("(?i)[+-]?\\d+(\\.0*)?|true|false");
    private static final Pattern NUMBER = Pattern.compile("(?i)[+-]?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?|true|false");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        Map<?, ?> provided = mapping(arguments.find(PROVIDED).orElse(null));
        List<String> errors = new ArrayList<>();
        check(
                "",
                mapping(arguments.get(SPECIFICATION)),
                name -> Optional.<Object>ofNullable(provided.get(name)).or(() -> context.variable(name)),
                name -> provided.containsKey(name) || isNull(name, context),
                errors);
        return errors.isEmpty()
                ? ModuleResult.ok().with("msg", "The arg spec validation passed")
                : ModuleResult.failed("Validation of arguments failed:\n" + String.join("\n", errors))
                        .with("argument_errors", errors);
    }

    private static boolean isNull(String name, TaskContext context) {
        return context.scope().find(name) != null && context.templates().evaluate(name, context.scope()) == null;
    }

    private static void check(
            String prefix,
            Map<?, ?> options,
            Function<String, Optional<Object>> values,
            Predicate<String> isGiven,
            List<String> errors) {
        options.forEach((key, declared) -> {
            Map<?, ?> rules = mapping(declared);
            Optional<Object> value = values.apply(String.valueOf(key));
            String type = Objects.toString(rules.get("type"), "str");
            boolean required = Boolean.TRUE.equals(rules.get("required"));
            if (value.isPresent()) {
                checkValue(prefix + key, value.get(), type, rules, errors);
            } else if (!isGiven.test(String.valueOf(key))) {
                if (required) {
                    errors.add("'" + prefix + key + "' is required.");
                }
            } else if ((required || rules.get("default") != null) && !TAKE_NULL.contains(type)) {
                errors.add("'" + prefix + key + "' must be of type " + type + ", not null.");
            } else if (rules.get("choices") instanceof List<?> choices
                    && choices.stream().noneMatch(Objects::isNull)) {
                errors.add("'" + prefix + key + "' must be one of " + choices + ".");
            }
        });
    }

    private static void checkValue(String name, Object value, String type, Map<?, ?> rules, List<String> errors) {
        if (!converts(value, type)) {
            errors.add("'" + name + "' must be of type " + type + ".");
        } else if (type.equals("list")) {
            List<?> items = value instanceof List<?> list
                    ? list
                    : List.of(value.toString().split(",", -1));
            String elements = Objects.toString(rules.get("elements"), "raw").replace("list", "raw");
            if (!TAKE_NULL.contains(elements) && items.stream().anyMatch(Objects::isNull)) {
                errors.add("the items of '" + name + "' must be of type " + elements + ", not null.");
            }
            items.stream().filter(Objects::nonNull).forEach(item -> checkValue(name, item, elements, rules, errors));
        } else if (rules.get("choices") instanceof List<?> choices
                && choices.stream().map(String::valueOf).noneMatch(value.toString()::equals)) {
            errors.add("'" + name + "' must be one of " + choices + ".");
        } else if (value instanceof Map<?, ?> nested && rules.get("options") instanceof Map<?, ?> options) {
            nested.keySet().stream()
                    .filter(key -> !options.containsKey(key))
                    .forEach(key -> errors.add("'" + name + "' has no option '" + key + "'."));
            check(name + ".", options, key -> Optional.ofNullable(nested.get(key)), nested::containsKey, errors);
        }
    }

    /** Ansible accepts whatever it can convert, such as "8" for an int. */
    private static boolean converts(Object value, String type) {
        String text = value.toString().strip();
        return switch (type) {
            case "bool" -> FLAG.matcher(text).matches();
            case "int" -> WHOLE.matcher(text).matches();
            case "float" -> NUMBER.matcher(text).matches();
            case "list" -> !(value instanceof Map);
            case "dict" ->
                value instanceof Map || (value instanceof String && (text.startsWith("{") || text.contains("=")));
            default -> true;
        };
    }

    private static Map<?, ?> mapping(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }
}
