package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.python.PythonRegex;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.remote.problem.LocaleText;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lookups that read variables, the environment, a command's output or a URL. */
enum SourceLookup implements Builtin {
    ENV("* default?"),
    VARS("* default?"),
    VARNAMES("*"),
    PIPE("*"),
    LINES("*"),
    URL("* split_lines? username? password?? headers? timeout? use_proxy? validate_certs? force? force_basic_auth?");

    private final String signature;

    SourceLookup(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public boolean acceptsMarkers() {
        return this == ENV;
    }

    @Override
    public Object apply(Call call) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object term : call.rest()) {
            values.addAll(values(Texts.require(term), call));
        }
        return values;
    }

    private List<?> values(String term, Call call) {
        Context context = call.context();
        Map<String, String> environment = context.evaluation().environment();
        return switch (this) {
            case ENV ->
                Collections.singletonList(
                        environment.containsKey(term.strip())
                                ? LocaleText.require(environment.get(term.strip()), "$" + term.strip())
                                : call.get("default", ""));
            case VARS ->
                Collections.singletonList(
                        context.scope().find(term) == null && call.get("default") != null
                                ? call.get("default")
                                : context.variable(term));
            case VARNAMES ->
                context.scope().names().stream()
                        .filter(PythonRegex.compile(term)::isIn)
                        .toList();
            case PIPE -> List.of(Texts.stripEnd(PipeAndUrlReader.run(term, context), null));
            case LINES -> PipeAndUrlReader.run(term, context).lines().toList();
            case URL ->
                call.flag("split_lines", true)
                        ? PipeAndUrlReader.fetch(term, call).lines().toList()
                        : List.of(PipeAndUrlReader.fetch(term, call));
        };
    }
}
