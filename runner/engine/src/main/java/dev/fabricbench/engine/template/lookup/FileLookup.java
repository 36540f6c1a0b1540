package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.SearchPath;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.FileGlob;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lookups that find or read files on this machine. */
enum FileLookup implements Builtin {
    FILE("* lstrip? rstrip?"),
    FILEGLOB("*"),
    FIRST_FOUND("* files? paths? skip?"),
    TEMPLATE("* template_vars? convert_data? jinja2_native? **"),
    PASSWORD("* length? chars? encrypt? seed?");

    private final String signature;

    FileLookup(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    static String read(Path file) {
        try {
            return TextFiles.readVerbatim(file);
        } catch (ProblemException e) {
            throw new TemplateException(e.getMessage());
        }
    }

    @Override
    public boolean acceptsMarkers() {
        return this == FIRST_FOUND;
    }

    @Override
    public Object apply(Call call) {
        if (this == FIRST_FOUND) {
            return new FirstFound(call).find();
        }
        SearchPath search = new SearchPath(call.context());
        List<@Nullable Object> values = new ArrayList<>();
        for (Object term : call.rest()) {
            String name = Texts.require(term);
            switch (this) {
                case FILEGLOB -> values.addAll(glob(name, search));
                case TEMPLATE -> values.add(template(search.require("templates", name), call));
                case PASSWORD -> values.add(PasswordFile.lookUp(name, call));
                case FILE, FIRST_FOUND -> values.add(stripped(read(search.require("files", name)), call));
            }
        }
        return values;
    }

    private static String stripped(String content, Call call) {
        String text = call.flag("lstrip") ? Texts.stripStart(content, null) : content;
        return call.flag("rstrip", true) ? Texts.stripEnd(text, null) : text;
    }

    private static List<String> glob(String pattern, SearchPath search) {
        for (Path folder : pattern.contains("/")
                ? search.find("files", PosixPaths.dirname(pattern)).stream().toList()
                : search.folders("files")) {
            List<String> files = FileGlob.files(PosixPaths.join(folder.toString(), PosixPaths.basename(pattern)));
            if (!files.isEmpty()) {
                return files;
            }
        }
        return List.of();
    }

    private static @Nullable Object template(Path file, Call call) {
        Map<String, @Nullable Object> variables = new HashMap<>();
        Containers.mapping(call.get("template_vars", Map.of()))
                .forEach((name, value) -> variables.put(Python.str(name), value));
        return TemplateFiles.render(
                file, null, Syntax.DEFAULT.with(call.options()), call.context().with(Scope.data(variables)));
    }
}
