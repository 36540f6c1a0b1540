package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the files that {@code include}, {@code import} and {@code extends} name. */
record TemplateLoader(TemplateCache templates, List<Path> folders, Syntax syntax) {
    /** Gives the first that exists, of one name or a list of them. */
    @Nullable
    Template find(@Nullable Object names) {
        for (Object wanted : names instanceof List<?> list ? list : Collections.singletonList(names)) {
            String name = Texts.stripStart(Texts.require(wanted), "/");
            // As in Jinja, a name never leads out of the folders.
            for (Path folder : Texts.split(name, "/", -1).contains("..") ? List.<Path>of() : folders) {
                if (Files.isRegularFile(folder.resolve(name))) {
                    return templates.file(folder.resolve(name), syntax);
                }
            }
        }
        return null;
    }

    Template require(@Nullable Object names) {
        Template template = find(names);
        if (template == null) {
            throw new TemplateException("the template " + Python.repr(names) + " is in none of " + folders);
        }
        return template;
    }
}
