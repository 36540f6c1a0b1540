package dev.fabricbench.engine.template;

import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a template's text is read: the options of the template module and of a {@code #jinja2:} header. */
public record Syntax(
        Delimiters block,
        Delimiters variable,
        Delimiters comment,
        boolean trimBlocks,
        boolean lstripBlocks,
        boolean keepTrailingNewline,
        String newline) {
    public static final Syntax DEFAULT = new Syntax(
            new Delimiters("{%", "%}"),
            new Delimiters("{{", "}}"),
            new Delimiters("{#", "#}"),
            true,
            false,
            false,
            "\n");

    /** The names that {@link #with} accepts. */
    public static final List<String> OPTIONS = List.of(
            "block_start_string",
            "block_end_string",
            "variable_start_string",
            "variable_end_string",
            "comment_start_string",
            "comment_end_string",
            "trim_blocks",
            "lstrip_blocks",
            "keep_trailing_newline",
            "newline_sequence");

    public record Delimiters(String start, String end) {}

    /** Applies options by their Ansible names, such as {@code trim_blocks}. Values are booleans or text. */
    public Syntax with(Map<String, ? extends @Nullable Object> options) {
        for (String name : options.keySet()) {
            if (!OPTIONS.contains(name)) {
                throw new TemplateException(Suggestions.unknown("template option", name, OPTIONS));
            }
        }
        String sequence = option(options, "newline_sequence", String.class, newline)
                .replace("\\r", "\r")
                .replace("\\n", "\n");
        if (!List.of("\n", "\r", "\r\n").contains(sequence)) {
            throw new TemplateException("newline_sequence must be \\n, \\r or \\r\\n");
        }
        return new Syntax(
                delimiters(options, "block", block),
                delimiters(options, "variable", variable),
                delimiters(options, "comment", comment),
                option(options, "trim_blocks", Boolean.class, trimBlocks),
                option(options, "lstrip_blocks", Boolean.class, lstripBlocks),
                option(options, "keep_trailing_newline", Boolean.class, keepTrailingNewline),
                sequence);
    }

    private static Delimiters delimiters(
            Map<String, ? extends @Nullable Object> options, String kind, Delimiters current) {
        String start = option(options, kind + "_start_string", String.class, current.start());
        String end = option(options, kind + "_end_string", String.class, current.end());
        if (start.isEmpty() || end.isEmpty()) {
            throw new TemplateException("the start and end strings of a " + kind + " cannot be empty");
        }
        return new Delimiters(start, end);
    }

    private static <T> T option(
            Map<String, ? extends @Nullable Object> options, String name, Class<T> type, T current) {
        Object value = options.get(name);
        if (value == null) {
            return current;
        }
        if (!type.isInstance(value)) {
            throw new TemplateException(
                    name + " must be " + (type == Boolean.class ? "True or False" : "text in quotes"));
        }
        return type.cast(value);
    }
}
