package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.yaml.Scalars;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes one value in the plainest of YAML's styles that reads back as the same value. */
final class YamlScalar {
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[^\\n\\x20-\\x7e\\xa0-\\ud7ff\\ue000-\\ufffd]|[\\ufeff\\u2028\\u2029]");
    private static final Pattern NOT_PLAIN =
            Pattern.compile("^(?:---|\\.\\.\\.|[ #,\\[\\]{}&*!|>'\"%@`]|[-?](?: |$))|:(?: |$)| #| $|\\n");
    private static final Pattern NOT_PLAIN_IN_FLOW = Pattern.compile("[,?:\\[\\]{}]");
    private static final Pattern OTHER_TYPES = Pattern.compile(
            "<<|=|\\d{4}-\\d\\d-\\d\\d|\\d{4}-\\d\\d?-\\d\\d?(?:[Tt]| +)\\d\\d?:\\d\\d:\\d\\d(?:\\.\\d*)?(?: *(?:Z|[-+]\\d\\d?(?::\\d\\d)?))?");
    private static final String NAMED = "\0\007\b\t\n\013\f\r\033\"\\\205\u2028\u2029";
    private static final String NAMES = "0abtnvfre\"\\NLP";

    private final @Nullable Object value;
    private final YamlLines out;

    YamlScalar(@Nullable Object value, YamlLines out) {
        this.value = value;
        this.out = out;
    }

    void write(int indent, boolean inFlow, boolean mayFold) {
        if (!(value instanceof String text)) {
            out.word(literal());
        } else if (NEEDS_ESCAPE.matcher(text).find() || text.contains(" \n") || text.contains("\n ")) {
            out.word("\"");
            characters(text, '"', indent, mayFold);
            out.append("\"");
        } else if (isPlain(text) && !(inFlow && NOT_PLAIN_IN_FLOW.matcher(text).find())) {
            out.word("");
            characters(text, ' ', indent, mayFold);
        } else {
            out.word("'");
            characters(text, '\'', indent, mayFold);
            out.append("'");
        }
    }

    private static boolean isPlain(String text) {
        return Scalars.resolve(text) instanceof String
                && !OTHER_TYPES.matcher(text).matches()
                && !NOT_PLAIN.matcher(text).find();
    }

    private String literal() {
        if (value instanceof Double number) {
            String digits = Python.repr(number);
            return digits.contains(".")
                    ? digits
                    : digits.replace("e", ".0e").replace("inf", ".inf").replace("nan", ".nan");
        }
        return value == null || value instanceof Boolean ? String.valueOf(value) : Python.str(value);
    }

    private void characters(String text, char quote, int indent, boolean mayFold) {
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            String character = Character.toString(text.codePointAt(i));
            boolean beforeSpace = text.startsWith(" ", i + 1);
            boolean innerSpace = character.equals(" ") && i > 0 && i < text.length() - 1 && text.charAt(i - 1) != ' ';
            if (innerSpace && mayFold && out.isFull() && (quote == '"' || !beforeSpace)) {
                out.indent(indent);
                out.append(beforeSpace ? "\\" : "");
            } else if (quote == '"') {
                out.append(escape(character));
            } else if (character.equals("\n")) {
                lineBreak(!text.startsWith("\n", i + 1), indent);
            } else {
                out.append(quote == '\'' && character.equals("'") ? "''" : character);
            }
        }
    }

    /** A single break would read as a space, so each run of them gets one more. */
    private void lineBreak(boolean endsRun, int indent) {
        out.lineBreak();
        if (endsRun) {
            out.lineBreak();
            out.indent(indent);
        }
    }

    private static String escape(String character) {
        int c = character.codePointAt(0);
        if (NAMED.indexOf(c) >= 0) {
            return "\\" + NAMES.charAt(NAMED.indexOf(c));
        }
        return !NEEDS_ESCAPE.matcher(character).matches()
                ? character
                : String.format(c < 0x100 ? "\\x%02X" : c < 0x10000 ? "\\u%04X" : "\\U%08X", c);
    }
}
