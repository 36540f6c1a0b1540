package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.PercentFormat;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Filters that change or split text. */
enum TextFilter implements Builtin {
    STRING(""),
    SAFE(""),
    UPPER(""),
    LOWER(""),
    CAPITALIZE(""),
    TITLE(""),
    TRIM("chars?"),
    REPLACE("old new count??"),
    SPLIT("sep? maxsplit?"),
    FORMAT("* **"),
    WORDCOUNT(""),
    QUOTE(""),
    ESCAPE("");

    private final String signature;

    TextFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public Object apply(Call call) {
        String text = call.str();
        return switch (this) {
            case STRING, SAFE -> text;
            case UPPER -> text.toUpperCase(Locale.ROOT);
            case LOWER -> text.toLowerCase(Locale.ROOT);
            case CAPITALIZE -> Texts.capitalize(text);
            case TITLE ->
                Pattern.compile("(?U)[^-\\s({\\[<]+")
                        .matcher(text)
                        .replaceAll(word -> Matcher.quoteReplacement(Texts.capitalize(word.group())));
            case TRIM -> Texts.stripStart(Texts.stripEnd(text, call.textOrNull("chars")), call.textOrNull("chars"));
            case REPLACE ->
                Texts.replace(
                        text, Python.str(call.get("old")), Python.str(call.get("new")), call.integer("count", -1));
            case SPLIT -> TextMethod.SPLIT.apply(call);
            case FORMAT -> format(text, call);
            case WORDCOUNT ->
                Pattern.compile("(?U)\\w+").matcher(text).results().count();
            case QUOTE -> quote(call.subject() == null ? "" : text);
            case ESCAPE ->
                text.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("'", "&#39;")
                        .replace("\"", "&#34;");
        };
    }

    private static String format(String format, Call call) {
        if (!call.rest().isEmpty() && !call.options().isEmpty()) {
            throw new TemplateException("give the values either all with names or all without");
        }
        return PercentFormat.format(format, call.options().isEmpty() ? new Tuple(call.rest()) : call.options());
    }

    /** Gives Python's shlex.quote to the letter, since the result often lands in files. */
    private static String quote(String text) {
        return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\"'\"'") + "'";
    }
}
