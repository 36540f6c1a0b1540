package dev.fabricbench.engine.template.python;

/** Bounds that stop a runaway template before it takes the memory or the stack. */
public final class EvaluationLimits {
    public static final int MAX_DEPTH = 200;
    public static final int MAX_ITEMS = 5_000_000;
    public static final int MAX_CHARACTERS = 64 << 20;
    public static final int MAX_INTEGER_BITS = 16_384;

    /** Unlike a {@link TemplateException}, this is never put off: it ends the whole evaluation. */
    public static final class Exceeded extends RuntimeException {
        public Exceeded(String reason) {
            super(reason, null, false, false);
        }
    }

    private EvaluationLimits() {}

    public static int items(long count) {
        return within(count, MAX_ITEMS, "items");
    }

    public static int characters(long count) {
        return within(count, MAX_CHARACTERS, "characters");
    }

    static void bits(long count) {
        within(count, MAX_INTEGER_BITS, "bits");
    }

    private static int within(long count, int limit, String unit) {
        if (count > limit) {
            throw new Exceeded("a value is larger than the limit of " + limit + " " + unit);
        }
        return (int) Math.max(0, count);
    }
}
