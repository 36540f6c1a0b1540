package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.Map;

/** One call of the engine, however many templates it leads to: what they share, and how far they have gone. */
public final class Evaluation {
    public static final int MAX_ITERATIONS = 20_000_000;

    /** One step deeper into variables, macros or includes. */
    final class Level implements AutoCloseable {
        @Override
        public void close() {
            depth--;
        }
    }

    private final TemplateCache templates;
    private final Library library;
    private final Map<String, String> environment;
    private final Cancellation cancellation;
    private int depth;
    private int iterations;

    public Evaluation(
            TemplateCache templates, Library library, Map<String, String> environment, Cancellation cancellation) {
        this.library = library;
        this.cancellation = cancellation;
        this.templates = templates;
        this.environment = environment;
    }

    public TemplateCache templates() {
        return templates;
    }

    public Library library() {
        return library;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    Level enter(String what) {
        if (++depth > EvaluationLimits.MAX_DEPTH) {
            throw new EvaluationLimits.Exceeded("recursive loop: " + what
                    + " leads to itself, or deeper than the limit of " + EvaluationLimits.MAX_DEPTH + " levels");
        }
        countIteration();
        return new Level();
    }

    void countIteration() {
        if (++iterations > MAX_ITERATIONS) {
            throw new EvaluationLimits.Exceeded(
                    "the template takes more than the limit of " + MAX_ITERATIONS + " iterations and calls");
        }
    }
}
