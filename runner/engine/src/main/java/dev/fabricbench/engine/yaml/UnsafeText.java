package dev.fabricbench.engine.yaml;

/**
 * Text that looks like a template but was tagged {@code !unsafe}, so it is never evaluated.
 *
 * <p>Tagged text that holds no template is an ordinary string.
 */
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
