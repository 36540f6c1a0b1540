package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.remote.cancel.GuardedText;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a regular expression within limits. Nothing else could stop one that backtracks for hours, not even Ctrl-C. */
final class BoundedSearch {
    private static final long MAX_STEPS = 500_000_000;
    private static final long DEEP_STACK_BYTES = 256L << 20;

    private BoundedSearch() {}

    /** Java recurses for each repetition of a group such as {@code (.|\n)*}, so a long text gets a second, deeper try. */
    static <T> T run(Pattern pattern, String text, Function<Matcher, T> search) {
        try {
            return search.apply(pattern.matcher(new GuardedText(text, BoundedSearch::limitSteps)));
        } catch (StackOverflowError e) {
            return runDeep(pattern, text, search);
        }
    }

    private static <T> T runDeep(Pattern pattern, String text, Function<Matcher, T> search) {
        try {
            return CompletableFuture.supplyAsync(
                            () -> search.apply(pattern.matcher(new GuardedText(text, BoundedSearch::limitSteps))),
                            work -> new Thread(null, work, "regex", DEEP_STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof StackOverflowError) {
                throw new TemplateException("the regular expression repeats a group too often for this text."
                        + " Use a class in its place, such as [\\s\\S]* for (.|\\n)*");
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static void limitSteps(long steps) {
        if (steps > MAX_STEPS) {
            throw new TemplateException("the regular expression takes more than the limit of " + MAX_STEPS
                    + " steps. Anchor it, or avoid a repetition inside another, as in (a+)+");
        }
    }
}
