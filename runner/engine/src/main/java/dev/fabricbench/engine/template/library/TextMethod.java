package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.BraceFormat;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of Python's str. */
enum TextMethod implements Builtin {
    UPPER(""),
    LOWER(""),
    CAPITALIZE(""),
    TITLE(""),
    SWAPCASE(""),
    STRIP("chars?"),
    LSTRIP("chars?"),
    RSTRIP("chars?"),
    REMOVEPREFIX("prefix"),
    REMOVESUFFIX("suffix"),
    SPLIT("sep? maxsplit?"),
    RSPLIT("sep? maxsplit?"),
    SPLITLINES("keepends?"),
    PARTITION("sep"),
    RPARTITION("sep"),
    JOIN("iterable"),
    REPLACE("old new count?"),
    FORMAT("* **"),
    STARTSWITH("prefix start?? end?"),
    ENDSWITH("suffix start?? end?"),
    FIND("sub start?? end?"),
    RFIND("sub start?? end?"),
    INDEX("sub start?? end?"),
    RINDEX("sub start?? end?"),
    COUNT("sub start?? end?"),
    ZFILL("width"),
    LJUST("width fillchar?"),
    RJUST("width fillchar?"),
    CENTER("width fillchar?"),
    ISDIGIT(""),
    ISDECIMAL(""),
    ISNUMERIC(""),
    ISALPHA(""),
    ISALNUM(""),
    ISSPACE(""),
    ISASCII(""),
    ISLOWER(""),
    ISUPPER("");

    private final String signature;

    TextMethod(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public Object apply(Call call) {
        String text = call.text();
        return switch (this) {
            case UPPER -> text.toUpperCase(Locale.ROOT);
            case LOWER -> text.toLowerCase(Locale.ROOT);
            case CAPITALIZE -> Texts.capitalize(text);
            case TITLE ->
                Pattern.compile("[\\p{Lu}\\p{Ll}\\p{Lt}]+")
                        .matcher(text)
                        .replaceAll(word -> Texts.capitalize(word.group()));
            case SWAPCASE ->
                Pattern.compile("(\\p{Lu}+)|\\p{Ll}+")
                        .matcher(text)
                        .replaceAll(run -> run.group(1) == null
                                ? run.group().toUpperCase(Locale.ROOT)
                                : run.group().toLowerCase(Locale.ROOT));
            case STRIP -> Texts.stripStart(Texts.stripEnd(text, call.textOrNull("chars")), call.textOrNull("chars"));
            case LSTRIP -> Texts.stripStart(text, call.textOrNull("chars"));
            case RSTRIP -> Texts.stripEnd(text, call.textOrNull("chars"));
            case REMOVEPREFIX ->
                text.startsWith(call.text("prefix"))
                        ? text.substring(call.text("prefix").length())
                        : text;
            case REMOVESUFFIX ->
                text.endsWith(call.text("suffix"))
                        ? text.substring(0, text.length() - call.text("suffix").length())
                        : text;
            case SPLIT -> Texts.split(text, call.textOrNull("sep"), call.integer("maxsplit", -1));
            case RSPLIT -> Texts.splitFromEnd(text, call.textOrNull("sep"), call.integer("maxsplit", -1));
            case SPLITLINES -> Texts.lines(text, call.flag("keepends"));
            case PARTITION, RPARTITION -> partition(text, call.text("sep"));
            case JOIN ->
                Texts.join(
                        text,
                        Containers.items(call.get("iterable")).stream()
                                .map(Texts::require)
                                .toList());
            case REPLACE -> Texts.replace(text, call.text("old"), call.text("new"), call.integer("count", -1));
            case FORMAT -> new BraceFormat(call.rest(), call.options()).format(text);
            case STARTSWITH -> hasAtEdge(window(call), call.get("prefix"));
            case ENDSWITH -> hasAtEdge(window(call), call.get("suffix"));
            case FIND, RFIND, INDEX, RINDEX -> find(call);
            case COUNT ->
                call.text("sub").isEmpty()
                        ? Texts.length(window(call)) + 1L
                        : Texts.split(window(call), call.text("sub"), -1).size() - 1L;
            case ZFILL ->
                text.matches("(?s)[-+].*")
                        ? text.charAt(0) + padding(call, "0") + text.substring(1)
                        : padding(call, "0") + text;
            case LJUST -> text + padding(call, fill(call));
            case RJUST -> padding(call, fill(call)) + text;
            case CENTER -> Texts.center(text, call.integer("width", 0), fill(call));
            case ISDIGIT -> text.matches("[\\p{Nd}²³¹]+");
            case ISDECIMAL -> text.matches("\\p{Nd}+");
            case ISNUMERIC -> text.matches("\\p{N}+");
            case ISALPHA -> text.matches("\\p{L}+");
            case ISALNUM -> text.matches("[\\p{L}\\p{N}]+");
            case ISSPACE -> !text.isEmpty() && Texts.strip(text).isEmpty();
            case ISASCII -> text.matches("\\p{ASCII}*");
            case ISLOWER, ISUPPER -> Texts.isInCase(text, this == ISUPPER);
        };
    }

    private Tuple partition(String text, String separator) {
        List<String> parts =
                this == PARTITION ? Texts.split(text, separator, 1) : Texts.splitFromEnd(text, separator, 1);
        return new Tuple(
                parts.size() == 2
                        ? List.of(parts.get(0), separator, parts.get(1))
                        : this == PARTITION ? List.of(text, "", "") : List.of("", "", text));
    }

    private boolean hasAtEdge(String text, @Nullable Object wanted) {
        for (Object edge : wanted instanceof Tuple choices ? choices : Collections.singletonList(wanted)) {
            if (this == STARTSWITH ? text.startsWith(Texts.require(edge)) : text.endsWith(Texts.require(edge))) {
                return true;
            }
        }
        return false;
    }

    private long find(Call call) {
        String window = window(call);
        int index =
                this == FIND || this == INDEX ? window.indexOf(call.text("sub")) : window.lastIndexOf(call.text("sub"));
        if (index < 0 && (this == INDEX || this == RINDEX)) {
            throw new TemplateException("the text is not found");
        }
        return index < 0
                ? -1
                : window.codePointCount(0, index)
                        + Containers.length(Containers.slice(call.text(), null, call.integer("start", 0), null));
    }

    private static String window(Call call) {
        return call.has("start") || call.has("end")
                ? (String) Containers.slice(call.text(), call.get("start"), call.get("end"), null)
                : call.text();
    }

    private static String padding(Call call, String fill) {
        return Texts.repeat(fill, call.integer("width", 0) - (long) Texts.length(call.text()));
    }

    private static String fill(Call call) {
        String fill = call.text("fillchar", " ");
        if (Texts.length(fill) != 1) {
            throw new TemplateException("the fill must be one character");
        }
        return fill;
    }
}
