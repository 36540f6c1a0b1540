package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.yaml.Scalars;
import java.util.List;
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
    private final String style;
    private final int step;
    private final YamlLines out;

    /** The style is PyYAML's {@code default_style}: a quote, {@code |}, {@code >}, or empty for the plainest. */
    YamlScalar(@Nullable Object value, String style, int step, YamlLines out) {
        this.style = style;
        this.step = step;
        this.value = value;
        this.out = out;
    }

    void write(int indent, boolean inFlow, boolean mayFold) {
        boolean isBlock = style.equals("|") || style.equals(">");
        if (!(value instanceof String)) {
            out.word(style.isEmpty() ? literal() : "!");
            if (style.isEmpty()) {
                return;
            }
        }
        String text = value instanceof String given ? given : literal();
        boolean needsEscapes = NEEDS_ESCAPE.matcher(text).find() || text.contains(" \n");
        if (isBlock && mayFold && !inFlow && !needsEscapes && !text.isEmpty() && !text.endsWith(" ")) {
            block(text, indent);
        } else if (isBlock || style.equals("\"") || needsEscapes || text.contains("\n ")) {
            out.word("\"");
            characters(text, '"', indent, mayFold);
            out.append("\"");
        } else if (style.isEmpty()
                && isPlain(text)
                && !(inFlow && NOT_PLAIN_IN_FLOW.matcher(text).find())) {
            out.word("");
            characters(text, ' ', indent, mayFold);
        } else {
            out.word("'");
            characters(text, '\'', indent, mayFold);
            out.append("'");
        }
    }

    private void block(String text, int indent) {
        boolean keeps = text.equals("\n") || text.endsWith("\n\n");
        out.word(style
                + (text.startsWith(" ") || text.startsWith("\n") ? step : "")
                + (keeps ? "+" : text.endsWith("\n") ? "" : "-"));
        out.setOpenEnded(keeps);
        out.lineBreak();
        boolean folds = style.equals(">");
        List<String> lines = Texts.split(text, "\n", -1);
        for (int number = 0; number < lines.size(); number++) {
            String line = lines.get(number);
            if (!line.isEmpty()) {
                blockLine(line, indent, folds);
            }
            if (number + 1 < lines.size()) {
                boolean nextIsIndented = lines.stream()
                        .skip(number + 1)
                        .filter(next -> !next.isEmpty())
                        .findFirst()
                        .map(next -> next.startsWith(" "))
                        .orElse(true);
                if (folds && !line.isEmpty() && !line.startsWith(" ") && !nextIsIndented) {
                    // A single break between two such lines would read as a space.
                    out.lineBreak();
                }
                out.lineBreak();
            }
        }
    }

    private void blockLine(String line, int indent, boolean folds) {
        out.indent(indent);
        for (int i = 0; i < line.length(); i++) {
            if (folds && i > 0 && line.charAt(i) == ' ' && !line.startsWith(" ", i + 1) && out.isFull()) {
                out.indent(indent);
            } else {
                out.append(line.substring(i, i + 1));
            }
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
