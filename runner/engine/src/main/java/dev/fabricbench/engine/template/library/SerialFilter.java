package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.yaml.Yaml;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters to and from JSON and YAML. What they read is data, and is never evaluated. */
enum SerialFilter implements Builtin {
    TO_JSON("* indent? sort_keys? ensure_ascii? separators? vault_to_text? preprocess_unsafe?"),
    TO_NICE_JSON("indent? sort_keys? ensure_ascii? vault_to_text? preprocess_unsafe?"),
    TOJSON("indent?"),
    FROM_JSON(""),
    TO_YAML("* indent? width? default_flow_style? sort_keys? explicit_start? explicit_end? default_style??"),
    TO_NICE_YAML("indent? width? default_flow_style? sort_keys? explicit_start? explicit_end? default_style??"),
    FROM_YAML(""),
    FROM_YAML_ALL("");

    private final String signature;

    SerialFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        if (!call.rest().isEmpty()) {
            throw new TemplateException("its arguments need names, as in indent=2");
        }
        return switch (this) {
            case TO_JSON -> json(call, call.get("indent"), call.flag("sort_keys"));
            case TO_NICE_JSON -> json(call, call.get("indent", 4L), call.flag("sort_keys", true));
            case TOJSON ->
                json(call, call.get("indent"), true)
                        .replace("<", "\\u003c")
                        .replace(">", "\\u003e")
                        .replace("&", "\\u0026")
                        .replace("'", "\\u0027");
            case FROM_JSON -> call.context().data(JsonDumps.parse(call.text()));
            case TO_YAML -> new YamlWriter(call, call.integer("indent", 2), call.get("default_flow_style")).write();
            case TO_NICE_YAML ->
                new YamlWriter(call, call.integer("indent", 4), call.get("default_flow_style", false)).write();
            case FROM_YAML, FROM_YAML_ALL ->
                call.subject() instanceof String text
                        ? call.context().data(parseYaml(text))
                        : call.subject() == null && this == FROM_YAML_ALL ? new ArrayList<>() : call.subject();
        };
    }

    private String json(Call call, @Nullable Object indent, boolean sortKeys) {
        String indentation = indent == null
                ? null
                : indent instanceof String text ? text : Texts.repeat(" ", Numbers.toLong(indent));
        List<?> separators = call.get("separators") != null
                ? Containers.unpack(call.get("separators"), 2)
                : List.of(indent == null && this != TO_NICE_JSON ? ", " : ",", ": ");
        return new JsonDumps(
                        indentation,
                        sortKeys,
                        call.flag("ensure_ascii", true),
                        Texts.require(separators.get(0)),
                        Texts.require(separators.get(1)))
                .write(call.subject());
    }

    private @Nullable Object parseYaml(String text) {
        try {
            return this == FROM_YAML
                    ? Yaml.parseOne(text, "text").value()
                    : new YamlNode.Sequence(Yaml.parseAll(text, "text"), Location.of("text")).value();
        } catch (ProblemException e) {
            throw new TemplateException(e.getMessage());
        }
    }
}
