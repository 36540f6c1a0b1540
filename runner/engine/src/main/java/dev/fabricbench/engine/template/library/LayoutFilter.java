package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;

/** Filters that lay out lines of text. */
enum LayoutFilter implements Builtin {
    INDENT("width? first? blank?"),
    CENTER("width?"),
    TRUNCATE("length? killwords? end? leeway??"),
    WORDWRAP("width? break_long_words? wrapstring?? break_on_hyphens?"),
    COMMENT("style? decoration? beginning? end? prefix? prefix_count? postfix? postfix_count? newline?");

    private record Style(String beginning, String decoration, String end) {}

    private final String signature;

    LayoutFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public Object apply(Call call) {
        return switch (this) {
            case INDENT -> indent(call);
            case CENTER -> Texts.center(call.str(), call.integer("width", 80), " ");
            case TRUNCATE -> truncate(call);
            case WORDWRAP ->
                new WordWrap(
                                call.integer("width", 79),
                                call.flag("break_long_words", true),
                                call.flag("break_on_hyphens", true))
                        .wrap(call.text(), call.text("wrapstring", "\n"));
            case COMMENT -> comment(call, style(call.text("style", "plain")));
        };
    }

    private static String indent(Call call) {
        String indentation =
                call.get("width") instanceof String text ? text : Texts.repeat(" ", call.integer("width", 4));
        List<String> lines = Texts.lines(call.text() + "\n", false);
        for (int i = 0; i < lines.size(); i++) {
            if (i == 0
                    ? call.flag("first")
                    : call.flag("blank") || !lines.get(i).isEmpty()) {
                lines.set(i, indentation + lines.get(i));
            }
        }
        return Texts.join("\n", lines);
    }

    private static String truncate(Call call) {
        String text = call.text();
        String end = call.text("end", "...");
        int length = call.integer("length", 255);
        if (length < Texts.length(end)) {
            throw new TemplateException("the length is less than that of its end");
        }
        if (Texts.length(text) <= length + Math.max(0, call.integer("leeway", 5))) {
            return text;
        }
        String kept = text.substring(0, text.offsetByCodePoints(0, length - Texts.length(end)));
        return (call.flag("killwords") ? kept : Texts.splitFromEnd(kept, " ", 1).get(0)) + end;
    }

    private static Style style(String name) {
        return switch (name) {
            case "plain" -> new Style("", "# ", "");
            case "erlang" -> new Style("", "% ", "");
            case "c" -> new Style("", "// ", "");
            case "cblock" -> new Style("/*", " * ", " */");
            case "xml" -> new Style("<!--", " - ", "-->");
            default ->
                throw new TemplateException(
                        Suggestions.unknown("style", name, List.of("plain", "erlang", "c", "cblock", "xml")));
        };
    }

    private static String comment(Call call, Style style) {
        String newline = call.text("newline", "\n");
        String decoration = call.text("decoration", style.decoration());
        String bare = Texts.stripEnd(decoration, null);
        String beginning = call.text("beginning", style.beginning());
        String prefix = call.text("prefix", bare);
        String end = call.text("end", style.end());
        return (beginning.isEmpty() ? "" : beginning + newline)
                + Texts.repeat(
                        prefix.isEmpty() || prefix.equals(newline) ? prefix : prefix + newline,
                        call.integer("prefix_count", 1))
                + (decoration + call.text().replace(newline, newline + decoration))
                        .replace(decoration + newline, bare + newline)
                + Texts.repeat(newline + call.text("postfix", bare), call.integer("postfix_count", 1))
                + (end.isEmpty() ? "" : newline + end);
    }
}
