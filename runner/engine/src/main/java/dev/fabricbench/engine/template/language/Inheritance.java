package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.EvaluationLimits;
import java.util.ArrayList;
import java.util.List;

/** The blocks of a template and of those that it extends, the most derived first. */
final class Inheritance {
    private final List<Template> chain = new ArrayList<>();

    void extend(Template template) {
        if (chain.size() > EvaluationLimits.MAX_DEPTH) {
            throw new EvaluationLimits.Exceeded("a template extends itself");
        }
        chain.add(template);
    }

    /** Runs a template, and then each one that it extends. */
    void execute(Template template, Frame frame, RenderBuffer out) {
        extend(template);
        for (int level = 0; level < chain.size(); level++) {
            chain.get(level).body().execute(frame, out);
            out.reopen();
        }
    }

    void executeBlock(String name, int firstLevel, Frame frame, RenderBuffer out) {
        for (int level = firstLevel; level < chain.size(); level++) {
            Body block = chain.get(level).blocks().get(name);
            if (block != null) {
                Frame inner = frame.inner();
                inner.set("super", inherited(name, level + 1, frame));
                block.execute(inner, out);
                return;
            }
        }
        throw new TemplateException("there is no parent block called '" + name + "'");
    }

    private Invocable inherited(String name, int level, Frame frame) {
        return (arguments, context) -> {
            RenderBuffer out = new RenderBuffer();
            executeBlock(name, level, frame, out);
            return out.value();
        };
    }
}
