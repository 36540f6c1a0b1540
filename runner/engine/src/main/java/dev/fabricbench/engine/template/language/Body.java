package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.remote.problem.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of statements. */
record Body(List<Placed> statements) {
    static final Body EMPTY = new Body(List.of());

    record Placed(Statement statement, @Nullable Location location) {}

    void execute(Frame frame, RenderBuffer out) {
        for (Placed placed : statements) {
            try {
                placed.statement().execute(frame, out);
            } catch (TemplateException e) {
                throw e.at(placed.location());
            }
        }
    }

    @Nullable
    Object render(Frame frame) {
        RenderBuffer out = new RenderBuffer();
        execute(frame, out);
        return out.value();
    }
}
