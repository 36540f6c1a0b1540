package dev.fabricbench.engine.task;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.template.python.Python;

/** The names of plays, tasks and handlers. */
public final class Titles {
    private Titles() {}

    /** A name that cannot be rendered, for instance because it uses a loop's item, stays as it was written. */
    public static String render(String name, Templates templates, Scope scope) {
        try {
            return Templates.isTemplate(name)
                    ? Python.str(templates.resolve(name, scope)).strip()
                    : name.strip();
        } catch (TemplateException e) {
            return name.strip();
        }
    }
}
