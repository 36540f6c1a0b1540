package dev.fabricbench.engine.yaml;

/** Text that was tagged {@code !unsafe}, so it is never evaluated: neither as a template nor as a condition. */
public record UnsafeText(String text) {
    /** Tells whether text would be evaluated if its author wrote it without the tag. */
    public static boolean looksLikeTemplate(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#") || text.startsWith("#jinja2:");
    }

    @Override
    public String toString() {
        return text;
    }
}
