package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.SearchPath;
import dev.fabricbench.engine.template.python.FileGlob;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.remote.problem.LocaleText;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Filters for paths. Those that look at files look at this machine's. */
enum PathFilter implements Builtin {
    BASENAME,
    DIRNAME,
    SPLITEXT,
    NORMPATH,
    PATH_JOIN,
    COMMONPATH,
    RELPATH,
    REALPATH,
    EXPANDUSER,
    EXPANDVARS,
    FILEGLOB;

    @Override
    public String signature() {
        return this == RELPATH ? "start??" : "";
    }

    @Override
    public Object apply(Call call) {
        return switch (this) {
            case BASENAME -> PosixPaths.basename(call.text());
            case DIRNAME -> PosixPaths.dirname(call.text());
            case SPLITEXT -> PosixPaths.splitExtension(call.text());
            case NORMPATH -> PosixPaths.normalize(call.text());
            case PATH_JOIN ->
                call.subject() instanceof String path
                        ? path
                        : paths(call).stream().reduce("", PosixPaths::join);
            case COMMONPATH -> paths(call).stream().reduce(paths(call).get(0), PosixPaths::common);
            case RELPATH -> PosixPaths.relative(call.text(), call.text("start", "."));
            case REALPATH -> realPath(call.text());
            case EXPANDUSER -> new SearchPath(call.context()).expandHome(call.text());
            case EXPANDVARS ->
                expandVariables(call.text(), call.context().evaluation().environment());
            case FILEGLOB -> FileGlob.files(call.text());
        };
    }

    private static List<String> paths(Call call) {
        if (!(call.subject() instanceof List<?> paths) || paths.isEmpty()) {
            throw new TemplateException("it needs a list of paths");
        }
        return paths.stream().map(Texts::require).toList();
    }

    private static String realPath(String path) {
        try {
            return new File(path).getCanonicalPath();
        } catch (IOException e) {
            throw new TemplateException("cannot resolve " + path + ": " + e.getMessage());
        }
    }

    private static String expandVariables(String text, Map<String, String> environment) {
        return Pattern.compile("\\$(\\w+)|\\$\\{([^}]*)}")
                .matcher(text)
                .replaceAll(use -> Matcher.quoteReplacement(LocaleText.require(
                        environment.getOrDefault(use.group(use.group(1) != null ? 1 : 2), use.group()), use.group())));
    }
}
